# Builds our subset of a driver's interface package, unless the real package is installed.

include(ExternalProject)

function(add_stand_in name destination)
  string(REPLACE ":" ";" prefixes "$ENV{AMENT_PREFIX_PATH}")
  foreach(prefix ${prefixes})
    if(EXISTS "${prefix}/share/${name}/package.xml" AND NOT EXISTS "${prefix}/share/${name}/stand_in")
      message(STATUS "Using ${name} from ${prefix}")
      return()
    endif()
  endforeach()
  message(STATUS "No ${name} is installed: building a stand-in")

  # Kilted, with ament_cmake 2.7, added the fields that are marked. Before it they are comments.
  set(since_kilted "")
  if(ament_cmake_VERSION VERSION_LESS 2.7)
    set(since_kilted "# ")
  endif()
  set(templates "${PROJECT_SOURCE_DIR}/cmake/stand_ins/${name}")
  set(work "${PROJECT_BINARY_DIR}/stand_ins/${name}")
  file(GLOB_RECURSE definitions CONFIGURE_DEPENDS RELATIVE "${templates}" "${templates}/*")
  foreach(definition ${definitions})
    configure_file("${templates}/${definition}" "${work}/source/${definition}" @ONLY)
  endforeach()

  # The manifest is generated, so that no tool finds a second package in the source tree.
  configure_file(cmake/stand_ins/CMakeLists.txt.in "${work}/source/CMakeLists.txt" @ONLY)
  configure_file(cmake/stand_ins/package.xml.in "${work}/source/package.xml" @ONLY)
  ExternalProject_Add(${name}_stand_in
    PREFIX "${work}"
    SOURCE_DIR "${work}/source"
    BUILD_ALWAYS ON
    CMAKE_ARGS
      -Wno-dev
      -DBUILD_TESTING=OFF
      "-DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE}"
      "-DCMAKE_INSTALL_PREFIX=${work}/install"
      -DCMAKE_INSTALL_MESSAGE=NEVER
      "-DPython3_EXECUTABLE=${Python3_EXECUTABLE}"
    LOG_CONFIGURE ON
    LOG_INSTALL ON
    LOG_OUTPUT_ON_FAILURE ON)
  # The underscore selects CMake's own command where --symlink-install has replaced it.
  if(COMMAND _install)
    _install(DIRECTORY "${work}/install/" DESTINATION "${destination}")
  else()
    install(DIRECTORY "${work}/install/" DESTINATION "${destination}")
  endif()
endfunction()
