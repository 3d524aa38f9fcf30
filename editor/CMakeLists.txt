# Views and panels must not include the engine. This folder has a header of its name that does not compile.
include_directories("${PROJECT_SOURCE_DIR}/cmake/no_engine")

# A library for each folder, listed so that each links only earlier ones. A folder shows others only its include/, so
# including a header of a folder that is not linked does not compile.
add_subdirectory(common)
add_subdirectory(style)
add_subdirectory(document)
add_subdirectory(preview)
add_subdirectory(workbench)
add_subdirectory(analysis)
add_subdirectory(tools)
add_subdirectory(map)
add_subdirectory(panels)
add_subdirectory(app)
