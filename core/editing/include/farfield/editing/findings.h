#pragma once

#include "farfield/editing/design.h"
#include "farfield/formats/diagnostic.h"

#include <functional>

namespace farfield {

struct QuickFix {
    /// The text of the button, such as "Erase those cells".
    std::string label;
    /// Applies the fix. The design must be the one in which the problem was found.
    std::function<void(Design&)> apply;
};

struct Finding {
    Problem problem;
    std::optional<QuickFix> fix;
};

/// Warns of settings that are valid but probably mistakes. The world must have no errors.
std::vector<Finding> advise(const World& world);
/// The obvious remedy for a problem that `validate` found, if there is one.
std::optional<QuickFix> fixFor(const Design& design, const Problem& problem);
/// The obvious remedy for an unknown key or an unreadable value in the world's file, if there is one.
std::optional<QuickFix> fixFor(const Design& design, const Diagnostic& fault);

} // namespace farfield
