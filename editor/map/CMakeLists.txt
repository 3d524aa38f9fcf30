farfield_library(editor_map)
farfield_qt_unit(farfield_editor_map all src/map_headers.cpp src/map_painter.cpp src/map_view.cpp
    src/terrain_tiles.cpp
    MOC include/map/map_view.h include/map/terrain_tiles.h)
target_link_libraries(farfield_editor_map PUBLIC Farfield::editor_tools PRIVATE Farfield::editor_common)
