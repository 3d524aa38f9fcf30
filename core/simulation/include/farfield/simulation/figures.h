#pragma once

#include "farfield/scenario/scenario_fields.h"

namespace farfield {

/// Calls `visit(field, figure)` for each figure that the summary has. `figure(summary)` gives its value in any summary.
void forEachFigure(const Summary& summary, auto&& visit) {
    fields::describe(fields::Of<Summary>{}, [&](const fields::Field& field, auto member, auto) {
        if constexpr (requires { (summary.*member).has_value(); }) {
            if (summary.*member) {
                visit(field, [member](const Summary& any) { return (any.*member).value_or(0); });
            }
        } else {
            visit(field, [member](const Summary& any) { return any.*member; });
        }
    });
}

} // namespace farfield
