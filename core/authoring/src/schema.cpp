#include "farfield/authoring/schema.h"

#include "farfield/authoring/schema_builder.h"

namespace farfield {

std::string schemaOf(Document::Kind kind) {
    const schema::Json file = kind == Document::Kind::scenario
                                  ? schema::ofFile<Scenario>("scenario")
                                  : schema::ofFile<World>(kind == Document::Kind::exported ? "export" : "world");
    return file.dump(1) + "\n";
}

} // namespace farfield
