farfield_library(editor_map)
farfield_qt_unit(farfield_editor_map all src/map_headers.cpp src/map_painter.cpp src/map_view.cpp
    src/terrain_tiles.cpp
    MOC include/map/map_view.h include/map/terrain_tiles.h)
farfield_qt_unit(farfield_editor_map objects src/cell_weigher.cpp src/map_objects.cpp src/object_legend.cpp
    MOC include/map/cell_weigher.h)
target_link_libraries(farfield_editor_map PUBLIC Farfield::editor_tools PRIVATE Farfield::editor_common)
