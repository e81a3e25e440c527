# Checks the project's compilers, and provides lanewise_add_target.

option(LANEWISE_LINKER "Link with lld and load Lanewise into it, as link-time optimization needs" ON)

function(lanewise_check_compilers)
  set(languages C CXX Fortran)
  set(compilers clang clang++ flang)
  foreach(language compiler IN ZIP_LISTS languages compilers)
    set(found "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
    if(CMAKE_${language}_COMPILER_LOADED AND NOT found MATCHES "^(Clang|LLVMFlang) 22\\.")
      message(FATAL_ERROR "Lanewise needs ${compiler} 22, but the ${language} compiler is ${found}.\n"
        "Configure a new build directory with -DCMAKE_${language}_COMPILER=${compiler}-22.")
    endif()
  endforeach()
endfunction()

lanewise_check_compilers()
# Again at the end, for languages that are enabled later.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL lanewise_check_compilers)

function(lanewise_add_target plugin)
  if(TARGET Lanewise::Lanewise)
    return()
  endif()
  add_library(Lanewise::Lanewise INTERFACE IMPORTED GLOBAL)

  # A target cannot hand a file dependency to its users' objects, but a changed flag rebuilds them.
  file(MD5 "${plugin}" hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${plugin}")
  target_compile_options(Lanewise::Lanewise INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX,Fortran>:-fpass-plugin=${plugin};-DLANEWISE_PLUGIN_HASH=${hash}>")

  # LTO can be turned on in ways that are not visible here, and lld ignores the plugin without it.
  # Unlike link options, these pass through a static library under every policy setting.
  if(LANEWISE_LINKER)
    target_link_libraries(Lanewise::Lanewise INTERFACE -fuse-ld=lld "-Wl,--load-pass-plugin=\"${plugin}\"")
  endif()
endfunction()
