cmake_policy(VERSION 3.24)
include("${CMAKE_CURRENT_LIST_DIR}/LanewiseTarget.cmake")
get_filename_component(Lanewise_PLUGIN "${CMAKE_CURRENT_LIST_DIR}/../../../lib/lanewise/liblanewise.so" ABSOLUTE)
lanewise_add_target("${Lanewise_PLUGIN}")
