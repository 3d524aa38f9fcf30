#include "farfield/authoring/schema.h"

#include "farfield/authoring/schema_builder.h"

namespace farfield {

std::string schemaOf(Document::Kind kind) {
    schema::Json file = kind == Document::Kind::scenario
                            ? schema::ofFile<Scenario>("scenario")
                            : schema::ofFile<World>(kind == Document::Kind::exported ? "export" : "world");
    if (kind == Document::Kind::exported) {
        file["properties"]["objects_checksum"] = {{"type", "string"},
                                                  {"pattern", "^[0-9a-f]{16}$"},
                                                  {"description", "The checksum of the objects file's index"}};
    }
    return file.dump(1) + "\n";
}

} // namespace farfield
