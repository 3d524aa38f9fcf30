#include "farfield/scenario/scenario.h"

namespace farfield {

Step blankStep(std::size_t kind) {
    return [kind]<std::size_t... indices>(std::index_sequence<indices...>) {
        return std::array{Step(std::in_place_index<indices>)...}[kind];
    }(std::make_index_sequence<std::variant_size_v<Step>>{});
}

Scenario withProfile(Scenario scenario, const Profile& profile) {
    scenario.storage = profile.storage.value_or(scenario.storage);
    scenario.tick = profile.tick.value_or(scenario.tick);
    return scenario;
}

} // namespace farfield
