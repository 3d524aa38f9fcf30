#pragma once

#include "farfield/world/result.h"
#include "redefinition.h"

namespace farfield::detail {

class Regions {
public:
    /// Loads the `load_at_start` regions.
    explicit Regions(const WorldState& state);

    void setLoaded(int region, bool loaded);
    bool loaded(int region) const { return records_[region].loaded; }
    void unloadAll();
    bool ready(const WorldState& state, int region) const;
    /// Adds another world's regions. That world must have no errors.
    Status addFrom(WorldState& state, const World& other);
    bool hasPendingChanges() const;
    void updateClaims(WorldState& state);
    /// A region stays loaded or unloaded, unless the edit changes its `load_at_start`.
    void migrate(const Redefinition& edit);

private:
    struct Record {
        bool wanted = false;
        bool loaded = false;
        /// By grouping and tier.
        std::map<std::pair<int, int>, Pattern> claimed;
    };

    std::vector<Record> records_;
    std::vector<int> changed_;
};

} // namespace farfield::detail
