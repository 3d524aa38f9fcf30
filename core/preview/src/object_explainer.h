#pragma once

#include "farfield/preview/explanation.h"
#include "farfield/preview/object_address.h"

namespace farfield {

/// Explains an object of a snapshot, given the explanation of its cell.
Explanation explainPlacedObject(const PreviewSnapshot& snapshot, const ObjectAddress& address, const FoundObject& found,
                                Explanation ofCell);

} // namespace farfield
