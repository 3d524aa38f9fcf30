#pragma once

#include "farfield/editing/design.h"
#include "farfield/formats/diagnostic.h"

#include <functional>

namespace farfield {

struct QuickFix {
    /// As on a button: "Erase those cells".
    std::string label;
    /// For the design that the finding was made in.
    std::function<void(Design&)> apply;
};

struct Finding {
    Problem problem;
    std::optional<QuickFix> fix;
};

/// Warns of what a world without errors allows, but hardly means.
std::vector<Finding> advise(const World& world);
/// The obvious remedy for a problem that `validate` found, if there is one.
std::optional<QuickFix> fixFor(const Design& design, const Problem& problem);
/// The same for a fault in the text of the world's file: an unknown key, or a value that cannot be read.
std::optional<QuickFix> fixFor(const Design& design, const Diagnostic& fault);

} // namespace farfield
