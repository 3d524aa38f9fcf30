#pragma once

#include "farfield/world/text.h"
#include "streaming/model/demand_model.h"

#include <stdexcept>

namespace farfield::model {

inline void require(bool holds, const char* rule, const CellKey& cell = {}) {
    if (!holds) {
        throw std::logic_error(
            text::join(rule, " (grouping ", cell.grouping, ", ", text::cell(cell.cell), ", span ", cell.span, ")"));
    }
}

/// How a test ends a load.
enum class Ending : std::uint8_t { succeeds, fails, abandoned };

/// Ends the load of a set or an asset, and checks that this works exactly once.
inline void endLoad(Engine& engine, SetId ticket, Ending ending, std::optional<Bytes> bytes) {
    require(ending == Ending::succeeds ? engine.finishLoad(ticket, bytes)
            : ending == Ending::fails  ? engine.failLoad(ticket)
                                       : engine.abandonLoad(ticket),
            "a running load can be ended");
    require(!engine.finishLoad(ticket) && !engine.failLoad(ticket), "each ticket ends once");
}

} // namespace farfield::model
