farfield_library(editing src/properties.cpp)
farfield_unit(farfield_editing cells src/cell_set.cpp src/measure.cpp src/paint.cpp src/advice.cpp src/fixes.cpp)
farfield_unit(farfield_editing levels src/cell_size.cpp src/object_advice.cpp src/object_reach.cpp)
farfield_unit(farfield_editing items
    src/conversions.cpp src/design.cpp src/grid_lines.cpp src/property_rules.cpp src/references.cpp src/renumber.cpp
    src/free_names.cpp src/routes.cpp src/structure.cpp)
farfield_unit(farfield_editing chunks
    src/checking.cpp src/chunk_advice.cpp src/chunk_proposal.cpp src/tile_pyramid.cpp)
farfield_unit(farfield_editing spans
    src/lod_proposal.cpp src/player_view.cpp src/span_advice.cpp src/span_property.cpp src/spans.cpp)
farfield_unit(farfield_editing content src/grouping_advice.cpp src/name_list.cpp src/objects.cpp src/weight.cpp)
farfield_unit(farfield_editing words src/labels.cpp src/step_names.cpp)
farfield_unit(farfield_editing control
    src/control_fixes.cpp src/control_properties.cpp src/name_picker.cpp src/switches.cpp)
target_link_libraries(farfield_editing PUBLIC Farfield::authoring PRIVATE Farfield::csv)
