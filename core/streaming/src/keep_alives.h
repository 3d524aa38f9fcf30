#pragma once

#include "farfield/world/result.h"
#include "redefinition.h"

namespace farfield::detail {

class KeepAlives {
public:
    /// Adds the world's own.
    explicit KeepAlives(const Stage& stage);

    Result<KeepAliveId> add(const Stage& stage, const KeepAlive& definition);
    bool remove(KeepAliveId id);
    void removeAll();
    bool move(KeepAliveId id, const Vec3& position);
    KeepAliveId findDeclared(std::string_view name) const;
    const std::string& name(Index keepAlive) const { return records_[keepAlive].definition.name; }

    void tally(Stage& stage);
    /// The world's own follow their new definitions; the host's stay as they are, if they still fit.
    void migrate(const Redefinition& edit);

private:
    struct Record {
        KeepAlive definition;
        int grouping = 0;
        bool changed = false;
        bool removed = false;
        /// The cells that the load box and the keep box touch, once they are claimed.
        std::optional<std::pair<CellBlock, CellBlock>> blocks;
        Pattern claimed;
    };

    bool has(KeepAliveId id) const { return records_.find(id) != nullptr && !records_[id.index].removed; }
    Record& change(Index keepAlive);
    void migrateDeclared(const Redefinition& edit);

    Slab<Record, KeepAliveId> records_;
    std::map<std::string, KeepAliveId, std::less<>> declared_;
    std::vector<Index> changed_;
    Pattern scratch_;
};

} // namespace farfield::detail
