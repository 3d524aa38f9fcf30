#pragma once

#include "farfield/streaming/engine.h"
#include "outbox.h"
#include "redefinition.h"

namespace farfield::detail {

/// Counts the users that scripts have added. They have no owner to remember them by, so this does.
class ScriptLedger {
public:
    /// `sign` is 1 to add and -1 to remove.
    bool change(const Stage& stage, ScriptUsers users, int sign);
    void removeAll();
    void tally(Stage& stage, Outbox& outbox);
    void migrate(const Redefinition& edit);

    std::int64_t count(int grouping, int lod, int priority, const EndlessCell& cell) const;

private:
    struct Key {
        int grouping = 0;
        int lod = 0;
        TileKey tile;

        auto operator<=>(const Key&) const = default;
    };
    struct Counts {
        std::array<std::int64_t, tileCells> users{};
        Mask claimed = 0;
    };
    /// By priority, the lowest first.
    using Page = std::map<int, Counts>;

    /// Pays each negative count from the cell's other priorities. Returns the cells that could not.
    static Mask settleDebts(Page& page);
    static void claim(CellTable& cells, Index tile, int lod, Page& page);

    std::map<Key, Page> pages_;
    std::vector<ScriptUsers> changes_; // a negative count removes
    std::vector<Key> touched_;
    bool clearing_ = false;
};

} // namespace farfield::detail
