#pragma once

#include "farfield/world/result.h"
#include "redefinition.h"

namespace farfield::detail {

class Regions {
public:
    /// Loads those that load at the start.
    explicit Regions(const Stage& stage);

    void setLoaded(int region, bool loaded);
    bool loaded(int region) const { return records_[region].loaded; }
    void unloadAll();
    bool ready(const Stage& stage, int region) const;
    /// `other` must have no errors.
    Status takeIn(Stage& stage, const World& other);
    void tally(Stage& stage);
    /// A region stays loaded or unloaded, unless the edit changes its `load_at_start`.
    void migrate(const Redefinition& edit);

private:
    struct Record {
        bool wanted = false;
        bool loaded = false;
        /// By grouping.
        std::map<int, Pattern> claimed;
    };

    std::vector<Record> records_;
    std::vector<int> changed_;
};

} // namespace farfield::detail
