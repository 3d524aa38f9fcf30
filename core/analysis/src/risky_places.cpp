#include "risky_places.h"

#include "analysis_notes.h"
#include "speed_parts.h"

#include <map>
#include <set>

namespace farfield {
namespace {

/// The memory map can be sampled, so these do not rely on it.
void addHeaviestOverrides(const AnalysisInput& input, const GroupingInput& grouping, std::vector<Vec3>& places) {
    constexpr std::size_t mostForALod = 12;
    const Grid& grid = grouping.grid;
    for (const int lod : grouping.lods) {
        std::vector<std::pair<Bytes, Vec3>> found;
        for (const CellBox& box : grouping.definition.lods[lod - 1].overrides) {
            const CellBlock cells = grid.resolve(box).within(grid.all());
            if (cells.empty()) {
                continue;
            }
            Vec3 place = input.domain.centre();
            for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
                place[grid.component(dimension)] = grid.bounds(cells).centre()[grid.component(dimension)];
            }
            found.emplace_back(grouping.weights.bytesOf(lod, grid.cellAt(place)), place);
        }
        std::ranges::stable_sort(found, std::greater<>(), &std::pair<Bytes, Vec3>::first);
        for (const auto& [bytes, place] : std::span(found).first(std::min(found.size(), mostForALod))) {
            places.push_back(place);
        }
    }
}

/// Of the parts that weigh the same and have no slow cell, only the most central two.
void addParts(const SpeedParts& parts, const HeatMap& memory, std::vector<Vec3>& places) {
    constexpr std::size_t mostAlike = 2;
    std::map<double, std::vector<Vec3>> alike;
    for (const std::vector<Vec3>& targets : parts.targets) {
        if (targets.size() == 1) {
            const double bytes = memory.values[memory.boxAt(targets.front())];
            alike[std::isnan(bytes) ? 0 : bytes].push_back(targets.front());
        } else {
            places.insert(places.end(), targets.begin(), targets.end());
        }
    }
    const Vec3 middle = memory.bounds().centre();
    for (auto& [bytes, targets] : alike) {
        std::ranges::stable_sort(targets, {}, [&middle](const Vec3& place) { return length(place - middle); });
        targets.resize(std::min(targets.size(), mostAlike));
        places.insert(places.end(), targets.begin(), targets.end());
    }
}

} // namespace

Result<std::vector<Vec3>> riskyPlaces(const AnalysisInput& input, const Sources& sources, const Storage& storage,
                                      Work& work) {
    std::vector<Vec3> places{input.player.position};
    for (const Trigger& trigger : input.world.triggers) {
        if (actsOn(trigger, input.player)) {
            places.push_back(trigger.box.centre());
        }
    }
    if (!input.streamed.empty()) {
        const Result<MemoryAnalysis> memory = analyseMemory(input, work);
        if (!memory) {
            return memory.error();
        }
        for (const HeavyPlace& place : memory->worst) {
            places.push_back(place.position);
        }
        for (const GroupingInput* grouping : input.streamed) {
            addHeaviestOverrides(input, *grouping, places);
        }
        addParts(partsOf(input, memory->map, sources, storage), memory->map, places);
    }
    std::set<std::array<double, 3>> seen;
    std::erase_if(places, [&seen](const Vec3& place) { return !seen.insert({place.x, place.y, place.z}).second; });
    return places;
}

} // namespace farfield
