# Generates the current project's interfaces from ROOT/msg, ROOT/srv and ROOT/action.
# These are macros because rosidl and ament keep their state in the caller's variables.

macro(generate_interfaces root)
  file(GLOB _definitions CONFIGURE_DEPENDS RELATIVE "${root}"
    "${root}/msg/*.msg" "${root}/srv/*.srv" "${root}/action/*.action")
  find_used_packages(_packages "${root}" ${_definitions})
  foreach(_package rosidl_default_generators action_msgs service_msgs ${_packages})
    find_package(${_package} REQUIRED)
  endforeach()
  drop_missing_include_directories()

  # Under pip nothing sets a library path: lib/ is three levels above a Python package.
  set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/../../..")
  list(TRANSFORM _definitions PREPEND "${root}:")
  rosidl_generate_interfaces(${PROJECT_NAME} ${_definitions} DEPENDENCIES ${_packages})
  preload_type_supports()
  merge_cpp_sources()
  keep_numpy_private()
  ament_export_dependencies(rosidl_default_runtime)
endmacro()

# The packages that the definitions name in a field's type, as in "std_msgs/Header header".
function(find_used_packages result root)
  set(packages builtin_interfaces)
  foreach(definition ${ARGN})
    file(READ "${root}/${definition}" text)
    string(REGEX MATCHALL "\n[a-z0-9_]+/" found "\n${text}")
    list(TRANSFORM found REPLACE "[\n/]" "")
    list(APPEND packages ${found})
  endforeach()
  list(REMOVE_DUPLICATES packages)
  list(REMOVE_ITEM packages ${PROJECT_NAME})
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# The ROS wheels' targets list folders of the machine that built them, which CMake rejects.
function(drop_missing_include_directories)
  get_directory_property(targets IMPORTED_TARGETS)
  list(FILTER targets INCLUDE REGEX "__rosidl_generator_py$")
  foreach(target ${targets})
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    set(present "")
    foreach(folder ${folders})
      if(EXISTS "${folder}")
        list(APPEND present "${folder}")
      endif()
    endforeach()
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${present})
  endforeach()
endfunction()

# ROS opens these by bare name, which needs no library path once they are loaded.
function(preload_type_supports)
  set(dispatcher ${PROJECT_NAME}__rosidl_typesupport_c)
  target_link_options(${dispatcher} PRIVATE "LINKER:--no-as-needed")
  foreach(kind fastrtps introspection)
    set(library ${PROJECT_NAME}__rosidl_typesupport_${kind}_c)
    if(TARGET ${library})
      set_property(TARGET ${dispatcher} APPEND PROPERTY LINK_LIBRARIES ${library})
    endif()
  endforeach()
endfunction()

# CMake refuses to export NumPy's folder from a venv that lies inside the source tree.
function(keep_numpy_private)
  set(library ${PROJECT_NAME}__rosidl_generator_py)
  get_property(folders TARGET ${library} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  list(FILTER folders EXCLUDE REGEX "/numpy/")
  set_property(TARGET ${library} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
endfunction()

# Most of the build is the same C++ headers, parsed again for each definition.
function(merge_cpp_sources)
  foreach(kind c cpp fastrtps_c fastrtps_cpp)
    set(library ${PROJECT_NAME}__rosidl_typesupport_${kind})
    if(TARGET ${library})
      set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
      # Once merged, they repeat declarations and draw thousands of warnings.
      target_compile_options(${library} PRIVATE -w)
    endif()
  endforeach()
  # These sources specialise each other's templates, so they cannot be merged.
  set(library ${PROJECT_NAME}__rosidl_typesupport_introspection_cpp)
  if(TARGET ${library})
    target_precompile_headers(${library} PRIVATE <algorithm> <array> <memory> <string> <vector>)
  endif()
endfunction()
