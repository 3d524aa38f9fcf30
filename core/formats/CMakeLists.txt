farfield_library(formats
    src/documents.cpp
    src/encoding.cpp
    src/export.cpp
    src/export_printer.cpp
    src/field_reader.cpp
    src/field_writer.cpp
    src/files.cpp
    src/json_events.cpp
    src/paths.cpp
    src/rewrite.cpp
    src/schema.cpp
    src/table.cpp
    src/trace.cpp
    src/values.cpp
    src/yaml_emitter.cpp
    src/yaml_hints.cpp
    src/yaml_patcher.cpp
    src/yaml_plan.cpp
    src/yaml_spans.cpp
    src/yaml_tree.cpp)
target_link_libraries(farfield_formats
    PUBLIC Farfield::world $<BUILD_INTERFACE:farfield_writing>
    PRIVATE Farfield::yaml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(farfield_formats PRIVATE ../authoring/include)
