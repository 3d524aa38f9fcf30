#pragma once

#include "farfield/world/result.h"
#include "redefinition.h"
#include "saved_game.h"

namespace farfield::detail {

class KeepAlives {
public:
    /// Adds those that the world declares.
    explicit KeepAlives(const WorldState& state);

    Result<KeepAliveId> add(const WorldState& state, const KeepAlive& definition);
    bool remove(KeepAliveId id);
    void removeAll();
    bool move(KeepAliveId id, const Vec3& position);
    KeepAliveId findDeclared(std::string_view name) const;
    const std::string& name(Index keepAlive) const { return records_[keepAlive].definition.name; }

    bool hasPendingChanges(const WorldState& state) const;
    void updateClaims(WorldState& state);
    /// Those that the world declares follow their new definitions. Those that the host added stay, if they still fit.
    void migrate(const Redefinition& edit);

    std::vector<SavedKeepAlive> save(const WorldState& state) const;
    /// Replaces them all. Those that the world declares, and that the saved game does not know, start afresh.
    void restore(const WorldState& state, const std::vector<SavedKeepAlive>& saved, Restored& result);

private:
    struct Record {
        KeepAlive definition;
        int grouping = 0;
        bool changed = false;
        bool removed = false;
        /// nullopt until they are claimed.
        std::optional<KeptCells> cells;
        /// For each tier from that of its LOD on.
        std::vector<Pattern> claimed;
    };

    bool has(KeepAliveId id) const { return records_.find(id) != nullptr && !records_[id.index].removed; }
    static KeptCells cellsOf(const WorldState& state, const Record& record);
    /// Pass nullopt to remove the keep-alive's claims.
    void claim(CellTable& table, Index keepAlive, const std::optional<KeptCells>& cells);
    Record& markChanged(Index keepAlive);
    void migrateDeclared(const Redefinition& edit);

    Slab<Record, KeepAliveId> records_;
    std::map<std::string, KeepAliveId, std::less<>> declared_;
    std::vector<Index> changed_;
    Pattern scratch_;
};

} // namespace farfield::detail
