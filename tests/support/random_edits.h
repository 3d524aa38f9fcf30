#pragma once

#include "farfield/editing/design.h"

#include <random>

namespace farfield::testing {

/// A design from a world file's bytes.
Design designFrom(const std::string& text);

/// Makes one of the edits that the editor can, and returns whether it deleted anything that could carry a comment.
bool editAtRandom(Design& design, std::mt19937& random);

} // namespace farfield::testing
