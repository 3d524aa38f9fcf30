farfield_library(formats)
farfield_unit(farfield_formats parsing src/json_events.cpp src/yaml_hints.cpp src/yaml_tree.cpp)
farfield_unit(farfield_formats reading
    src/documents.cpp src/encoding.cpp src/field_reader.cpp src/files.cpp src/resolved_filter.cpp src/values.cpp)
target_link_libraries(farfield_formats
    PUBLIC Farfield::world
    PRIVATE Farfield::yaml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>
        $<BUILD_INTERFACE:${farfield_utf8}>)
