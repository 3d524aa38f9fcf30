farfield_library(authoring src/schema.cpp)
farfield_unit(farfield_authoring saving
    src/encoder.cpp src/rewrite.cpp src/yaml_emitter.cpp src/yaml_patcher.cpp src/yaml_plan.cpp src/yaml_spans.cpp)
farfield_unit(farfield_authoring exporting
    src/export.cpp src/export_printer.cpp src/field_writer.cpp src/paths.cpp src/project.cpp)
farfield_unit(farfield_authoring packs src/objects_writer.cpp src/pack_writer.cpp src/raster.cpp)
target_link_libraries(farfield_authoring
    PUBLIC Farfield::level Farfield::runtime Farfield::scenario Farfield::writing
    PRIVATE Farfield::yaml PkgConfig::FarfieldCompression nlohmann_json::nlohmann_json ${farfield_utf8})
