#pragma once

#include "support/manual_host.h"
#include "support/worlds.h"

namespace farfield::testing {

/// A ManualHost that ends loads one by one, and draws what is shown.
class SpanHost : public ManualHost {
public:
    using ManualHost::ManualHost;

    /// The LOD that shows each cell from 1,1 on, or a dot. North is up, so row 1 comes last.
    std::vector<std::string> picture(int rows, int columns) const {
        std::vector<std::string> lines;
        for (int row = rows; row >= 1; --row) {
            std::string& line = lines.emplace_back();
            for (int column = 1; column <= columns; ++column) {
                const int lod = engine.cell(0, {row, column}).value_or(WorldCell{}).shownLod;
                line += lod == 0 ? '.' : static_cast<char>('0' + lod);
            }
        }
        return lines;
    }

    /// The block of a span that contains the cell, or an empty value if it is neither shown nor wanted.
    WorldCell block(const EndlessCell& cell, int span) const {
        return engine.block(0, cell, span).value_or(WorldCell{});
    }

    void finishAllBut(const EndlessCell& cell) {
        std::erase_if(running, [&](const Event& load) { return load.cell != cell && engine.finishLoad(load.set); });
    }

    /// Fails the loads that run, and their retries, until there is a warning.
    void failForGood() {
        for (int attempt = 0; attempt < 10 && warnings.empty(); ++attempt) {
            failAll();
            update(std::chrono::seconds(1));
        }
    }
};

/// The grid of `landWith`, with spans 1, 2 and 4.
inline World landWithSpans(const std::string& rest = "") {
    return landWith("[{}, {span: 2}, {span: 4}]", rest);
}

/// A player at a position, with a blueprint for `land`.
inline std::string playerWith(const std::string& blueprint, const std::string& position = "[50, 0, 50]") {
    return "blueprints: [{name: view, " + blueprint + "}]\nplayers: [{name: a, position: " + position +
           ", blueprints: {land: view}}]\n";
}

} // namespace farfield::testing
