#pragma once

#include "farfield/world/definition.h"

namespace farfield::detail {

/// A player's blueprint for one grouping, or none.
struct BlueprintIn {
    int grouping = 0;
    std::optional<int> blueprint;
};

/// Finds the triggers that a player is inside, in a tree of their boxes. It refers to the world's triggers.
class TriggerIndex {
public:
    /// What a trigger does, with its names looked up.
    struct Effects {
        std::vector<int> load;
        std::vector<int> preload;
        std::vector<BlueprintIn> blueprints;
    };

    /// The world must have no errors.
    explicit TriggerIndex(const World& world);

    bool empty() const { return triggers_.empty(); }
    const Effects& effects(int trigger) const { return effects_[trigger]; }

    /// Fills `inside` in the file's order. Those of `before` have their margins. Returns bounds within which the player
    /// can move without changing the result.
    Bounds find(const std::string& player, const Vec3& position, const std::vector<int>& before,
                std::vector<int>& inside) const;

private:
    /// A leaf is one trigger. Any other node is followed by the two halves of its tree.
    struct Node {
        Bounds box;
        int trigger = -1;
        /// The node after its tree.
        int next = 0;
    };

    void addTree(std::vector<int>::iterator first, std::vector<int>::iterator last);
    bool actsOn(int trigger, const std::string& player) const;

    const std::vector<Trigger>& triggers_;
    std::vector<Effects> effects_;
    std::vector<Node> nodes_;
};

} // namespace farfield::detail
