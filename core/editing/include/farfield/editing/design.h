#pragma once

#include "farfield/scenario/scenario.h"
#include "farfield/world/validation.h"

#include <filesystem>
#include <memory>

namespace farfield {

/// A file's bytes as they were loaded, which each save patches afresh. Null or empty for a file that is new.
using SourceText = std::shared_ptr<const std::string>;

struct ScenarioFile {
    /// Its path from the world's folder.
    std::string name;
    Scenario scenario;
    SourceText source;

    bool operator==(const ScenarioFile&) const = default;
};

/// A world and the scenarios that refer to it: all that an edit can change.
struct Design {
    World world;
    SourceText source;
    std::vector<ScenarioFile> scenarios;
    /// The source has unknown keys, or values that could not be read.
    bool hasTextFaults = false;

    bool operator==(const Design&) const = default;
};

enum class ItemKind : std::uint8_t { world, grouping, lod, blueprint, region, player, keepAlive, scenario, step };

/// Something that can be selected. A LOD is part `part` of grouping `index`, and a step of a scenario, both from 0.
struct Item {
    ItemKind kind = ItemKind::world;
    int index = 0;
    int part = 0;

    bool isPart() const { return kind == ItemKind::lod || kind == ItemKind::step; }
    /// Its place in its own list.
    int& place() { return isPart() ? part : index; }
    int place() const { return isPart() ? part : index; }
    auto operator<=>(const Item&) const = default;
};

/// The length of the list that the item is in, or would be in.
int siblingCount(const Design& design, const Item& item);
bool exists(const Design& design, const Item& item);
std::string nameOf(const Design& design, const Item& item);
/// "keep-alive", "LOD group".
std::string_view nounFor(ItemKind kind);
/// "region 'harbour'", "step 3 of scenario 'hike.yaml'".
std::string describe(const Design& design, const Item& item);
/// The item that a path in the world file lies in.
Item itemAt(const FieldPath& path);

/// Keeps the relative paths of the world, and of the scenarios that move with it, pointing at the same files.
void rebasePaths(Design& design, const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace farfield
