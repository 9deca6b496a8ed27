cmake_minimum_required(VERSION 3.20)
project(saycan_ros)

option(SAYCAN_PIP "Leave the Python source and the saycan command to pip" OFF)

if(DEFINED ENV{VIRTUAL_ENV} AND NOT Python3_EXECUTABLE)
  set(Python3_EXECUTABLE "$ENV{VIRTUAL_ENV}/bin/python3" CACHE FILEPATH "The nodes' Python")
endif()

find_package(ament_cmake REQUIRED)
include(cmake/interfaces.cmake)
include(cmake/stand_ins.cmake)

generate_interfaces("${PROJECT_SOURCE_DIR}")
install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

# Lets `ros2 run` and launch files start TARGET as this package's executable NAME.
function(add_ros_executable name target)
  configure_file(cmake/forward.sh.in libexec/${name} @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/libexec/${name}" DESTINATION lib/${PROJECT_NAME})
endfunction()

set(bin [[$(dirname "$0")/../../bin]])
add_ros_executable(saycan "${bin}/saycan")

if(SAYCAN_PIP)
  add_ros_executable(python "${bin}/python3")
  # A sourced ROS comes before a venv on every search path.
  set(stand_ins .)
else()
  add_ros_executable(python "${Python3_EXECUTABLE}")
  configure_file(cmake/saycan.in bin/saycan @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/saycan" DESTINATION bin)

  # ament_python_install_package would collide with the generated package of the same name.
  set(package "${PYTHON_INSTALL_DIR}/${PROJECT_NAME}")
  install(DIRECTORY ${PROJECT_NAME}/ DESTINATION "${package}"
    PATTERN __pycache__ EXCLUDE PATTERN config EXCLUDE)
  install(DIRECTORY config DESTINATION "${package}")

  # A prefix of their own, searched last, so that a real package installed later wins.
  set(stand_ins opt/${PROJECT_NAME})
  ament_environment_hooks(cmake/stand_ins.dsv.in)
endif()

foreach(name control_msgs tf2_msgs ur_dashboard_msgs)
  add_stand_in(${name} "${stand_ins}")
endforeach()

ament_package()
