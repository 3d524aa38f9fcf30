#pragma once

#include "farfield/formats/documents.h"

namespace farfield {

/// The JSON Schema of a kind of file, from the descriptions that the reader goes by. It checks keys, types and
/// spellings; names that refer to nothing, and the like, are left to `farfield check`.
std::string schemaOf(Document::Kind kind);

} // namespace farfield
