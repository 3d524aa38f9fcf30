#include "farfield/analysis/analysis.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/simulation/report_format.h"
#include "farfield/world/grid.h"
#include "farfield/world/tables.h"

#include <fmt/format.h>

#include <ostream>

namespace farfield {
namespace {

std::string cellName(const World& world, int grouping, const EndlessCell& cell, int span = 1) {
    return text::join(formatBlock(cell, span), " of ", text::quote(world.groupings[grouping].name));
}

Json assetsJson(const World& world, const std::vector<HeavyAsset>& assets) {
    Json list = Json::array();
    for (const HeavyAsset& asset : assets) {
        Json neededBy = Json::array();
        for (const auto& [name, objects] : asset.neededBy) {
            neededBy.push_back({{"asset", name}, {"objects", objects}});
        }
        Json brings = Json::array();
        for (const auto& [name, bytes] : asset.brings) {
            brings.push_back({{"asset", name}, {"bytes", bytes}});
        }
        list.push_back({{"asset", asset.name},
                        {"bytes", asset.bytes},
                        {"own_bytes", asset.ownBytes},
                        {"copies", asset.copies},
                        {"objects", asset.objects},
                        {"listed_by_lod", asset.listedByLod},
                        {"grouping", world.groupings[asset.grouping].name},
                        {"cell", toJson(asset.cell)},
                        {"needed_by_count", asset.neededByCount},
                        {"needed_by", neededBy},
                        {"brings_count", asset.bringsCount},
                        {"brings", brings}});
        if (asset.span != 1) {
            list.back()["span"] = asset.span;
        }
    }
    return list;
}

std::string countOfObjects(std::int64_t objects) {
    return text::join(objects, objects == 1 ? " object" : " objects");
}

/// An asset's name in full, since paths differ at their ends.
std::string printableName(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, '?');
    return name;
}

/// Names are often long paths, so here they come after the figures.
void writeAssets(const World& world, const std::vector<HeavyAsset>& assets, std::ostream& out) {
    const auto line = [&out](const std::string& figure, const std::string& note) {
        out << fmt::format("  {:>10}   {}\n", figure, note);
    };
    const auto andMore = [](std::ptrdiff_t index, std::ptrdiff_t listed, std::int64_t all) {
        return index + 1 == listed && all > listed ? text::join(", and ", all - listed, " more") : "";
    };
    for (const HeavyAsset& asset : assets) {
        line(formatValue(asset.bytes), printableName(asset.name) + ", " + formatUsers(world, asset));
        for (std::ptrdiff_t index = 0; index < std::ssize(asset.neededBy); ++index) {
            const auto& [name, objects] = asset.neededBy[index];
            line("", text::join(index == 0 ? "  needed by " : "            ", printableName(name), " (",
                                objects > 0 ? countOfObjects(objects) : "a LOD", ")",
                                andMore(index, std::ssize(asset.neededBy), asset.neededByCount)));
        }
        for (std::ptrdiff_t index = 0; index < std::ssize(asset.brings); ++index) {
            const auto& [name, bytes] = asset.brings[index];
            line("", text::join(index == 0 ? "  brings in " : "            ", printableName(name), " (",
                                formatValue(bytes), ")", andMore(index, std::ssize(asset.brings), asset.bringsCount)));
        }
    }
}

void writeAssetsAt(const World& world, const HeavyPlace& worst, std::ostream& out) {
    if (!worst.heaviestAssets.empty()) {
        out << "\nAssets take " << formatValue(worst.assetBytes)
            << " at the worst place. The heaviest, each with what only it brings in\n";
        writeAssets(world, worst.heaviestAssets, out);
    }
    if (!worst.rareAssets.empty()) {
        out << "\nThe heaviest that are there for at most " << countOfObjects(HeavyPlace::fewObjects) << '\n';
        writeAssets(world, worst.rareAssets, out);
    }
}

std::string motionText(const HeavyPlace& place) {
    return place.velocity == Vec3{} ? "" : text::join(", moving at ", roundedSpeed(length(place.velocity)), " m/s");
}

std::string routeText(const Crossing& crossing) {
    const std::size_t turns = crossing.turns.size();
    return text::join("from ", formatValue(crossing.from), " to ", formatValue(crossing.to),
                      turns == 0   ? ""
                      : turns == 1 ? ", turning at " + formatValue(crossing.turns.front())
                                   : text::join(", with ", turns, " turns"));
}

Json memoryJson(const World& world, const MemoryAnalysis& memory) {
    Json places = Json::array();
    for (const HeavyPlace& place : memory.worst) {
        Json cells = Json::array();
        for (const HeavyCell& heavy : place.cells) {
            cells.push_back({{"grouping", world.groupings[heavy.grouping].name},
                             {"cell", toJson(heavy.cell)},
                             {"lod", heavy.lod},
                             {"bytes", heavy.bytes}});
            if (hasAssets(world)) {
                cells.back()["asset_bytes"] = heavy.assetBytes;
            }
            if (heavy.span != 1) {
                cells.back()["span"] = heavy.span;
            }
        }
        places.push_back({{"position", toJson(place.position)},
                          {"velocity", toJson(place.velocity)},
                          {"bytes", place.bytes},
                          {"heaviest_cells", cells}});
        if (hasAssets(world)) {
            places.back()["asset_bytes"] = place.assetBytes;
            places.back()["heaviest_assets"] = assetsJson(world, place.heaviestAssets);
            places.back()["rare_assets"] = assetsJson(world, place.rareAssets);
        }
    }
    return {{"worst_bytes", memory.worst.front().bytes},
            {"worst_position", toJson(memory.worst.front().position)},
            {"sampled", memory.sampled},
            {"budget", world.budget.memory ? Json(*world.budget.memory) : Json()},
            {"hard_budget", world.budget.hard},
            {"share_over_budget", memory.shareOverBudget},
            {"upper_bound_bytes", memory.upperBound},
            {"upper_bound_speed", memory.walkingSpeed},
            {"upper_bound_on_storage_bytes", memory.upperBoundOnStorage ? Json(*memory.upperBoundOnStorage) : Json()},
            {"peak_bytes", memory.peak ? Json(memory.peak->bytes) : Json()},
            {"peak_position", memory.peak ? toJson(memory.peak->position) : Json()},
            {"peak_scenario", memory.peak ? Json(rewrite("", memory.peak->scenario).bytes) : Json()},
            {"worst_places", places}};
}

Json speedJson(const World& world, const std::string& player, const SpeedAnalysis& speed) {
    Json result{{"modelled", true},
                {"storage", fields::storagePresets.words[static_cast<std::size_t>(speed.storage.preset)]},
                {"tick", toSeconds(speed.tick)}};
    for (const GroundDefect defect : {GroundDefect::voidTime, GroundDefect::coarseTime}) {
        const auto& [map, crossings, slowest] = speed.of(defect);
        Json parts = Json::array();
        for (std::size_t part = 0; part < crossings.size(); ++part) {
            if (!std::isnan(map.values[part])) {
                parts.push_back({{"min", toJson(map.boundsOf(part).min)},
                                 {"max", toJson(map.boundsOf(part).max)},
                                 {"speed", crossings[part].speed},
                                 {"unbounded", crossings[part].unbounded}});
            }
        }
        const Crossing& crossing = crossings[slowest];
        Json turns = Json::array();
        for (const Vec3& turn : crossing.turns) {
            turns.push_back(toJson(turn));
        }
        result[defect == GroundDefect::voidTime ? "no_void" : "no_coarse"] = {
            {"speed", crossing.speed},
            {"unbounded", crossing.unbounded},
            {"confirmed", crossing.confirmed},
            {"from", toJson(crossing.from)},
            {"to", toJson(crossing.to)},
            {"turns", turns},
            {"scenario", rewrite("", scenarioOf(world, player, speed.storage, crossing, defect, speed.tick)).bytes},
            {"parts", parts}};
    }
    for (const auto& [key, arrival] :
         {std::pair{"longest_ground_wait", speed.longestGroundWait}, {"longest_full_wait", speed.longestFullWait}}) {
        result[key] = {{"time", toSeconds(arrival.wait)}, {"position", toJson(arrival.position)}};
    }
    return result;
}

} // namespace

std::string formatValue(const Vec3& position) {
    const auto tenths = [](double value) { return std::round(value * 10) / 10 + 0.0; };
    return text::join("[", tenths(position.x), ", ", tenths(position.y), ", ", tenths(position.z), "]");
}

std::string formatValue(const Crossing& crossing) {
    return text::join(crossing.unbounded ? "over " : "", crossing.speed, " m/s");
}

std::string formatBound(Bytes bound) {
    return static_cast<double>(bound) >= noMemoryBound ? "none" : formatValue(bound);
}

std::string formatPercent(double share) {
    return share > 0 && share < 1e-5 ? "under 0.001 %" : fmt::format("{:.3g} %", share * 100);
}

std::string formatBlock(const EndlessCell& cell, int span) {
    return span == 1 ? text::cell(cell) : text::join("the block of span ", span, " at ", text::cell(cell));
}

std::string formatUsers(const World& world, const HeavyAsset& asset) {
    const std::string copies = asset.copies > 1 ? text::join(asset.copies, " copies ") : "";
    if (asset.listedByLod) {
        return copies + "for a LOD" + (asset.objects > 0 ? " and " + countOfObjects(asset.objects) : "");
    }
    return text::join(copies, "for ", countOfObjects(asset.objects),
                      asset.objects > HeavyPlace::fewObjects
                          ? ""
                          : (asset.objects == 1 ? " in " : ", one in ") +
                                cellName(world, asset.grouping, asset.cell, asset.span));
}

std::optional<std::string> budgetBreach(const World& world, const Analysis& analysis) {
    const HeavyPlace& worst = analysis.memory.worst.front();
    const Bytes budget = world.budget.memory.value_or(UINT64_MAX);
    if (const std::optional<MemoryPeak>& peak = analysis.memory.peak; worst.bytes <= budget) {
        return peak && peak->bytes > budget
                   ? std::optional(text::join(text::quote(analysis.player), " holds ", formatValue(peak->bytes), " at ",
                                              formatValue(peak->position),
                                              " while LODs change, over the memory budget of ", formatValue(budget)))
                   : std::nullopt;
    }
    const int grouping = worst.cells.empty() ? 0 : worst.cells.front().grouping;
    return text::join(text::quote(analysis.player), " needs ", formatValue(worst.bytes), " at ",
                      formatValue(worst.position), motionText(worst), ", in ",
                      cellName(world, grouping, Grid(world, world.groupings[grouping].grid).cellAt(worst.position)),
                      ", over the memory budget of ", formatValue(budget),
                      world.budget.hard ? ", which is hard, so detail may be degraded there" : "");
}

std::optional<std::string> speedBreach(const World& world, const Analysis& analysis) {
    const auto player = std::ranges::find(world.players, analysis.player, &Player::name);
    if (!analysis.speed || player == world.players.end()) {
        return std::nullopt;
    }
    const SafeSpeeds& speeds = analysis.speed->of(GroundDefect::voidTime);
    const Crossing& slowest = speeds.crossings[speeds.slowest];
    const double topSpeed = player->topSpeed.value_or(0);
    if (slowest.unbounded || topSpeed <= slowest.speed) {
        return std::nullopt;
    }
    return text::join(text::quote(analysis.player), " has a top speed of ", topSpeed, " m/s, over the ",
                      formatValue(slowest), " at which it has no void time ", routeText(slowest), " (modelled)");
}

void writeJson(const World& world, const Analysis& analysis, std::ostream& out) {
    out << dump({{"format", "farfield-analysis/1"},
                 {"player", analysis.player},
                 {"memory", memoryJson(world, analysis.memory)},
                 {"speed", analysis.speed ? speedJson(world, analysis.player, *analysis.speed) : Json()},
                 {"notes", analysis.notes}},
                1)
        << '\n';
}

void writeText(const World& world, const Analysis& analysis, std::ostream& out) {
    const auto row = [&out](std::string_view name, const std::string& figure, const std::string& note) {
        out << fmt::format("  {:<20} {:>14}   {}\n", name, figure, note);
    };
    const MemoryAnalysis& memory = analysis.memory;
    out << "Memory for " << text::quote(analysis.player) << (memory.sampled ? ", sampled\n" : ", exact\n");
    const HeavyPlace& worst = memory.worst.front();
    row("worst, asked for", formatValue(worst.bytes), "at " + formatValue(worst.position) + motionText(worst));
    if (const std::optional<MemoryPeak>& peak = memory.peak) {
        row("peak in a run", formatValue(peak->bytes),
            text::join("at ", formatValue(peak->position), ", with loads in flight and pools, on ",
                       fields::storagePresets.words[static_cast<std::size_t>(peak->scenario.storage.preset)]));
    }
    if (const std::optional<Bytes>& budget = world.budget.memory) {
        row("over budget", formatPercent(memory.shareOverBudget),
            "of the world needs more than " + formatValue(*budget));
    }
    const bool hasSpans =
        std::ranges::any_of(world.groupings, [](const Grouping& each) { return each.largestSpan() > 1; });
    row("upper bound", formatBound(memory.upperBound),
        text::join("on any route at up to ", memory.walkingSpeed, " m/s, on any storage",
                   hasSpans ? "; loose, as it allows for blocks that never get to merge" : ""));
    if (const std::optional<Bytes>& bound = memory.upperBoundOnStorage) {
        row("", formatBound(*bound), "on this storage");
    }
    out << "\nThe worst separate places, each with its heaviest cell\n";
    for (const HeavyPlace& place : memory.worst) {
        const HeavyCell heaviest = place.cells.empty() ? HeavyCell{} : place.cells.front();
        row(formatValue(place.position), formatValue(place.bytes),
            place.cells.empty()
                ? ""
                : text::join(formatValue(heaviest.bytes + heaviest.assetBytes), " in ",
                             cellName(world, heaviest.grouping, heaviest.cell, heaviest.span), ", LOD ", heaviest.lod));
    }
    writeAssetsAt(world, memory.worst.front(), out);
    if (const std::optional<SpeedAnalysis>& speed = analysis.speed) {
        out << "\nSafe speed, modelled on "
            << fields::storagePresets.words[static_cast<std::size_t>(speed->storage.preset)] << '\n';
        for (const GroundDefect defect : {GroundDefect::voidTime, GroundDefect::coarseTime}) {
            const Crossing& slowest = speed->of(defect).crossings[speed->of(defect).slowest];
            const bool mayStartCoarse =
                defect == GroundDefect::coarseTime && std::ranges::any_of(world.groupings, &Grouping::fallback);
            row(defect == GroundDefect::voidTime ? "no void time" : "no coarse time", formatValue(slowest),
                slowest.unbounded
                    ? "nothing failed"
                    : text::join(slowest.speed == 0 && !mayStartCoarse ? "a cell is entered before it is asked for, "
                                                                       : "",
                                 routeText(slowest)));
        }
        row("longest ground wait", formatValue(speed->longestGroundWait.wait),
            "after a teleport to " + formatValue(speed->longestGroundWait.position));
        row("longest full wait", formatValue(speed->longestFullWait.wait),
            "after a teleport to " + formatValue(speed->longestFullWait.position));
    }
    out << (analysis.notes.empty() ? "" : "\n");
    for (const std::string& note : analysis.notes) {
        out << "note: " << note << '\n';
    }
    for (const std::optional<std::string>& breach : {budgetBreach(world, analysis), speedBreach(world, analysis)}) {
        if (breach) {
            out << "\nbroken: " << *breach << '\n';
        }
    }
}

} // namespace farfield
