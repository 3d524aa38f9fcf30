#pragma once

#include "farfield/preview/snapshot.h"

#include <set>

namespace farfield {

/// The engine swaps a switch's groupings in one update, but their meshes and objects take several frames to make. This
/// keeps the old groupings in the picture, and the new ones out of it, until those can all be drawn.
class SwitchSwap {
public:
    /// Takes the latest snapshot, which may be null.
    void follow(std::shared_ptr<const PreviewSnapshot> latest);
    /// Call this once all that the waiting groupings show can be drawn.
    void finish();

    /// The latest snapshot, with the cells of any groupings that stand in for the waiting ones.
    const std::shared_ptr<const PreviewSnapshot>& drawn() const { return drawn_; }
    /// The groupings whose meshes and objects are to be made, but not drawn yet.
    const std::set<int>& waiting() const { return waiting_; }

private:
    std::shared_ptr<const PreviewSnapshot> latest_;
    std::shared_ptr<const PreviewSnapshot> drawn_;
    std::set<int> waiting_;
};

} // namespace farfield
