#pragma once

#include "farfield/world/object_index.h"

namespace farfield {

/// Finds objects that reach so far out of their cells that a player could touch them while they are not loaded.
class ReachCheck {
public:
    /// An object that is found, and how far it reaches out of its cell in metres.
    struct Reach {
        std::uint32_t row = 0;
        double metres = 0;
        const Blueprint* blueprint = nullptr;
    };

    /// The world and the grid must outlive it.
    ReachCheck(const World& world, const Grouping& grouping, const Grid& grid);

    /// In the order of the table. An object whose size is not known is never among them.
    std::vector<Reach> find(const ObjectIndex& index, const AssetCatalog& catalog) const;

private:
    std::optional<Reach> check(const ObjectIndex& index, std::uint32_t row, double size) const;
    bool staysLoaded(const Blueprint& blueprint, const EndlessCell& cell, const Bounds& extent, unsigned lods) const;
    int lodAt(const Blueprint& blueprint, const EndlessCell& cell, const Vec3& position) const;
    double safeReach(const Blueprint& blueprint) const;

    const Grouping& grouping_;
    const Grid& grid_;
    std::vector<const Blueprint*> blueprints_;
    /// True if no player says which blueprint counts, so that any one that keeps an object loaded will do.
    bool anyWillDo_;
};

} // namespace farfield
