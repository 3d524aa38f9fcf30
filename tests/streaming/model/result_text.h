#pragma once

#include "farfield/streaming/commands.h"
#include "farfield/world/text.h"

namespace farfield::model {

/// Writes out a CommandResult, so that two can be compared.
struct ResultText {
    std::string operator()(const Update& update) const {
        std::string text = std::to_string(update.frameTime.count());
        for (const Event& event : update.events) {
            text += text::join(static_cast<int>(event.kind), " ", event.set.index, " ", event.grouping, " ", event.lod,
                               " ", text::cell(event.cell), " ", event.priority, "\n");
        }
        for (const Warning& warning : update.warnings) {
            text += warning.message;
        }
        return text;
    }
    std::string operator()(Done /*result*/) const { return {}; }
    template <class T>
    std::string operator()(const T& result) const {
        return result ? "yes" : "no";
    }
};

} // namespace farfield::model
