#include "farfield/world/profiles.h"

#include "farfield/world/name_index.h"

namespace farfield {

Blueprint scaled(Blueprint blueprint, double scale) {
    for (std::optional<double>& range : blueprint.ranges) {
        if (range) {
            *range *= scale;
        }
    }
    for (std::optional<int>& ring : blueprint.rings) {
        if (ring) {
            constexpr double roundingError = 1e-9; // 50 times 1.1 is 55, and not 56
            ring = static_cast<int>(std::min<double>(std::ceil(*ring * scale - roundingError), INT32_MAX));
        }
    }
    return blueprint;
}

Result<World> withProfile(World world, std::string_view name) {
    const std::optional<int> index = indexOf(world.profiles, name);
    if (!index) {
        return Error{NameIndex(world.profiles).notFoundMessage("profile", name)};
    }
    const Profile& profile = world.profiles[*index];
    world.budget = profile.budget.appliedTo(world.budget);
    for (Blueprint& blueprint : world.blueprints) {
        blueprint = scaled(std::move(blueprint), profile.rangeScale);
    }
    world.profiles.clear();
    return world;
}

} // namespace farfield
