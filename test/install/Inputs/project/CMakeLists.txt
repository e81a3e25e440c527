# Old policies, as many projects have.
cmake_minimum_required(VERSION 3.14)
project(example C CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(Lanewise GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(Lanewise)
else()
  find_package(Lanewise 0.1 REQUIRED)
endif()

add_library(kernels STATIC brighten.c sum.cpp)
if(FORTRAN)
  enable_language(Fortran)
  target_sources(kernels PRIVATE shift.f90)
endif()
target_link_libraries(kernels PRIVATE Lanewise::Lanewise)

add_executable(app main.c)
target_link_libraries(app PRIVATE kernels)
# Nothing here needs the Fortran library, which Debian has for the host only.
set_target_properties(app PROPERTIES LINKER_LANGUAGE C)
