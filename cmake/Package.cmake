# The installed files find each other by relative paths, so the layout is fixed.
# Package descriptions go under share, which cross builds search too.

include(CMakePackageConfigHelpers)
write_basic_package_version_file(LanewiseConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
configure_file(cmake/lanewise.pc.in lanewise.pc @ONLY)

install(FILES "${plugin}" cmake/lanewise.cfg DESTINATION lib/lanewise)
install(PROGRAMS cmake/ccache-check DESTINATION lib/lanewise)
install(FILES cmake/LanewiseConfig.cmake cmake/LanewiseTarget.cmake "${PROJECT_BINARY_DIR}/LanewiseConfigVersion.cmake"
  DESTINATION share/cmake/Lanewise)
install(FILES "${PROJECT_BINARY_DIR}/lanewise.pc" DESTINATION share/pkgconfig)
install(FILES LICENSE CHANGELOG.md DESTINATION share/doc/lanewise)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME lanewise)
set(CPACK_PACKAGE_CONTACT "Lanewise maintainers")
set(CPACK_SYSTEM_NAME ${host})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
