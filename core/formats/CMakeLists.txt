farfield_library(formats
    src/documents.cpp
    src/encoding.cpp
    src/field_reader.cpp
    src/values.cpp
    src/yaml_tree.cpp)
target_link_libraries(farfield_formats PUBLIC Farfield::world PRIVATE yaml-cpp)
