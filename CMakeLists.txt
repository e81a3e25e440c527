cmake_minimum_required(VERSION 3.24)

file(READ Cargo.toml manifest)
string(REGEX MATCH "\nversion = \"([^\"]+)\".*\ndescription = \"([^\"]+)\"" _ "${manifest}")
project(Lanewise VERSION ${CMAKE_MATCH_1} DESCRIPTION "${CMAKE_MATCH_2}" LANGUAGES NONE)

include(cmake/Cargo.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(plugin ALL COMMAND ${cargo_build} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  include(cmake/Package.cmake)
else()
  include(cmake/LanewiseTarget.cmake)
  # The target holds the plugin's hash, so the plugin must exist before the build starts.
  execute_process(COMMAND ${cargo_build} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB_RECURSE sources src/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml Cargo.lock build.rs ${sources})
  lanewise_add_target("${plugin}")
endif()
