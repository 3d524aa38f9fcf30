farfield_library(formats
    src/documents.cpp
    src/encoding.cpp
    src/field_reader.cpp
    src/field_writer.cpp
    src/files.cpp
    src/rewrite.cpp
    src/values.cpp
    src/yaml_emitter.cpp
    src/yaml_patcher.cpp
    src/yaml_plan.cpp
    src/yaml_spans.cpp
    src/yaml_tree.cpp)
target_link_libraries(farfield_formats PUBLIC Farfield::world PRIVATE yaml-cpp)
