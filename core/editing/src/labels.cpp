#include "farfield/editing/labels.h"

#include "farfield/formats/values.h"
#include "farfield/world/text.h"
#include "free_names.h"

#include <map>
#include <set>

namespace farfield {
namespace {

using Labels = std::map<std::string_view, std::string_view>;

/// Looks the path up, and then each shorter tail of it.
std::optional<std::string_view> findByTail(const Labels& labels, std::string_view path) {
    for (;; path.remove_prefix(path.find('/') + 1)) {
        if (const auto found = labels.find(path); found != labels.end()) {
            return found->second;
        }
        if (path.find('/') == std::string_view::npos) {
            return std::nullopt;
        }
    }
}

/// For a key that is plain English already.
std::string spelledOut(std::string_view path) {
    std::string label(path.substr(path.rfind('/') + 1));
    std::ranges::replace(label, '_', ' ');
    label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
    return label;
}

const Labels& keyLabels() {
    static const Labels labels{{"after", "Shown after"},
                               {"asset_table/file", "Assets"},
                               {"asset_table/needs", "Needs"},
                               {"attaches", "Shown per frame"},
                               {"axes", "Plane"},
                               {"behind", "Range behind"},
                               {"box/max", "High corner"},
                               {"box/min", "Low corner"},
                               {"budget/loads", "Loads at once"},
                               {"bytes", "Memory"},
                               {"decimal", "Decimal mark"},
                               {"disabled", "Disabled cells"},
                               {"disk_bytes", "On disk"},
                               {"fail", "Failed loads"},
                               {"fail/rate", "Share that fail"},
                               {"fallback", "Load a worse LOD first"},
                               {"first_index", "Numbered from"},
                               {"hard", "Hard limit"},
                               {"id", "Name in the game"},
                               {"loads", "Loads at once"},
                               {"lod", "LOD"},
                               {"look_ahead", "Look-ahead"},
                               {"max_size", "Objects under"},
                               {"min_size", "Objects from"},
                               {"missing", "A missing file is"},
                               {"object_bytes", "Memory per object"},
                               {"object_time", "Time per object"},
                               {"overrides", "Cells with other figures"},
                               {"pattern", "File names"},
                               {"pool/distance", "Keeps within"},
                               {"pool/interval", "Swept every"},
                               {"pool/kind", "Keeps"},
                               {"pool/metric", "Shape"},
                               {"preset", "Device"},
                               {"releases", "Freed per frame"},
                               {"simpler", "Simpler asset"},
                               {"source/file", "Table"},
                               {"source/kind", "Content"},
                               {"source/pack", "Terrain pack"},
                               {"through", "Waypoints"},
                               {"tick", "Update every"},
                               {"tracked", "Pools that follow it"},
                               {"warn_above_cells", "Warn above, in cells"},
                               {"when", "On when"},
                               {"yaw", "Heading"}};
    return labels;
}

/// Whether messages about a design cite that key.
bool isCitedKey(std::string_view word) {
    static const std::set<std::string_view> keys{
        "after",       "axes",      "blueprints", "capacity",   "cells", "chunks",  "columns",     "decimal",
        "distance",    "fallback",  "folder",     "frame_time", "kind",  "layers",  "max",         "max_size",
        "memory",      "min",       "min_size",   "offset",     "pack",  "pattern", "range_scale", "ranges",
        "recorded_as", "releases",  "resolution", "rings",      "scale", "simpler", "span",        "through",
        "tick",        "time_unit", "view",       "when"};
    return keys.contains(word);
}

/// The label of a key, as in "kind", or of a key and its word, as in "kind: terrain". Nullopt for any other text.
std::optional<std::string> labelOfCited(std::string_view cited, const FieldPath& path) {
    const std::size_t colon = cited.find(": ");
    std::string key(cited.substr(0, colon));
    if (!isCitedKey(key) && std::ranges::count(path, key) == 0) {
        return std::nullopt;
    }
    const auto within = std::find_if(
        path.rbegin(), path.rend(), [&key](const std::string& step) { return keyLabels().contains(step + "/" + key); });
    // A LOD's keys cite their source's kind.
    key = within != path.rend() ? *within + "/" + key : key == "kind" ? "source/kind" : key;
    return labelOfKey(key) + (colon != std::string_view::npos ? ": " + labelOfWord(key, cited.substr(colon + 2)) : "");
}

/// Whether the quoted word that follows this text is the user's own.
bool leadsToName(std::string_view text) {
    return std::ranges::any_of(std::array{"named ", "column ", "value ", "mean "},
                               [text](const char* word) { return text.ends_with(word); });
}

bool namesAnItem(const Design& design, std::string_view word) {
    for (int kind = 0; kind <= static_cast<int>(ItemKind::trigger); ++kind) {
        if (std::ranges::count(takenNames(design, static_cast<ItemKind>(kind)), word) > 0) {
            return true;
        }
    }
    return false;
}

std::string pointText(const Vec3& point) {
    return text::join(std::round(point.x) + 0.0, ", ", std::round(point.y) + 0.0, ", ", std::round(point.z) + 0.0);
}

std::string usersText(const steps::AddUsers& step) {
    return text::join(step.count, step.count == 1 ? " user" : " users", " of ", step.grouping, " LOD ", step.lod,
                      ", rows ", formatRange(step.rows), ", columns ", formatRange(step.columns));
}

struct Sentence {
    std::string operator()(const steps::Settle&) const { return "Wait until all has loaded"; }
    std::string operator()(const steps::Wait& step) const {
        return step.time < std::chrono::seconds(1)
                   ? "Wait " + formatTime(step.time)
                   : text::join("Wait ", std::round(toSeconds(step.time) * 10) / 10, " s");
    }
    std::string operator()(const steps::Move& step) const { return step.name + " moves to " + pointText(step.to); }
    std::string operator()(const steps::Teleport& step) const {
        return step.name + " teleports to " + pointText(step.to);
    }
    std::string operator()(const steps::Travel& step) const {
        return text::join(step.name, " travels at ", std::round(step.speed * 10) / 10, " m/s ",
                          step.through.size() == 1 ? "to " + pointText(step.through.front())
                                                   : text::join("through ", step.through.size(), " points"));
    }
    std::string operator()(const steps::LoadRegion& step) const { return "Load the region " + step.name; }
    std::string operator()(const steps::UnloadRegion& step) const { return "Unload the region " + step.name; }
    std::string operator()(const steps::PreloadRegion& step) const { return "Preload the region " + step.name; }
    std::string operator()(const steps::AddUsers& step) const { return "Add " + usersText(step); }
    std::string operator()(const steps::RemoveUsers& step) const { return "Remove " + usersText(step); }
    std::string operator()(const steps::SetBlueprint& step) const {
        return step.blueprint ? text::join(step.name, " streams ", step.grouping, " with ", *step.blueprint)
                              : text::join(step.name, " stops streaming ", step.grouping);
    }
    std::string operator()(const steps::SpawnPlayer& step) const {
        return step.name + " joins at " + pointText(step.position);
    }
    std::string operator()(const steps::SpawnKeepAlive& step) const {
        return text::join(step.name, " starts to keep ", step.grouping, " loaded");
    }
    std::string operator()(const steps::SpawnCrowd& step) const {
        return text::join(step.name, " joins: ", step.count, " who wander at ", step.speed, " m/s");
    }
    std::string operator()(const steps::Remove& step) const { return step.name + " leaves"; }
    std::string operator()(const steps::Snapshot& step) const { return "Mark this moment as " + step.name; }
    std::string operator()(const steps::Replay& step) const { return step.name + " follows the trace " + step.file; }
    std::string operator()(const steps::SetSwitch& step) const { return "Switch " + step.name + " to " + step.to; }
    std::string operator()(const steps::Turn& step) const {
        return text::join(step.name, " turns to ", step.heading, "°");
    }
    std::string operator()(const steps::SetBudget& step) const {
        return step.memory ? "Set the memory budget to " + formatSize(*step.memory) : "Change the budget";
    }
    std::string operator()(const steps::SetRangeScale& step) const {
        return text::join("Scale all ranges by ", step.scale);
    }
};

} // namespace

std::string labelOfKey(std::string_view path) {
    if (path.starts_with("limits/")) {
        return labelOfFigure(path.substr(path.find('/') + 1));
    }
    const std::optional<std::string_view> label = findByTail(keyLabels(), path);
    return label ? std::string(*label) : spelledOut(path);
}

std::string labelOfWord(std::string_view path, std::string_view word) {
    static const Labels labels{{"chebyshev", "Square"},
                               {"detect", "As in the file"},
                               {"false", "No"},
                               {"files", "Chunk files"},
                               {"hdd", "Hard disk"},
                               {"kind/cells", "Painted cells"},
                               {"kind/distance", "Sets near a player"},
                               {"kind/ranges", "Ranges in metres"},
                               {"kind/rings", "Rings of cells"},
                               {"lru", "The latest sets"},
                               {"manhattan", "Diamond"},
                               {"missing/empty", "An empty cell"},
                               {"missing/error", "An error"},
                               {"noise", "Generated terrain"},
                               {"nvme", "NVMe"},
                               {"placeholder", "Figures only"},
                               {"pool/kind/none", "Nothing"},
                               {"sata-ssd", "SATA SSD"},
                               {"terrain", "Imported terrain"},
                               {"true", "Yes"},
                               {"xy", "Side-on"},
                               {"xyz", "Layered 3D"},
                               {"xz", "Top-down"}};
    const std::optional<std::string_view> label = findByTail(labels, text::join(path, "/", word));
    return label ? std::string(*label) : spelledOut(word);
}

std::string labelOfFigure(std::string_view key) {
    static const Labels labels{{"coarse_time", "Time too coarse"},    {"degraded_time", "Time degraded"},
                               {"longest_full_wait", "Wait for all"}, {"longest_ground_wait", "Wait for ground"},
                               {"peak_bytes", "Peak memory"},         {"void_time", "Time in holes"},
                               {"worst_frame_time", "Worst frame"}};
    const auto found = labels.find(key);
    return found != labels.end() ? std::string(found->second) : spelledOut(key);
}

std::string withoutKeys(std::string_view message, const FieldPath& path, const Design* design) {
    static const Labels plain{{"asset_loads", "asset loads"},
                              {"attach_time", "attach time"},
                              {"coarse_time", "time too coarse"},
                              {"degraded_time", "time degraded"},
                              {"frame_time", "frame budget"},
                              {"hdd", "hard disk"},
                              {"longest_full_wait", "wait for all"},
                              {"longest_ground_wait", "wait for ground"},
                              {"look_ahead", "look-ahead"},
                              {"lru", "LRU"},
                              {"min_size", "smallest size"},
                              {"nvme", "NVMe"},
                              {"object_time", "time per object"},
                              {"peak_bytes", "peak memory"},
                              {"pool_hits", "pool hits"},
                              {"range_scale", "range scale"},
                              {"sata-ssd", "SATA SSD"},
                              {"tick", "time between updates"},
                              {"top_speed", "top speed"},
                              {"void_time", "time in holes"},
                              {"warn_above_cells", "warning limit"},
                              {"worst_frame_time", "worst frame"}};
    std::string result;
    while (!message.empty()) {
        const bool isQuoted = message.front() == '\'' && (result.empty() || result.back() == ' ');
        const std::size_t end = isQuoted ? std::min(message.find('\'', 1), message.size() - 1) + 1
                                         : message.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-");
        const std::string_view word = message.substr(0, std::max<std::size_t>(end, 1));
        message.remove_prefix(word.size());
        if (isQuoted && design != nullptr && word.size() > 2 && !leadsToName(result)) {
            const std::string_view cited = word.substr(1, word.size() - 2);
            if (const auto label = labelOfCited(cited, path); label && !namesAnItem(*design, cited)) {
                result += text::quote(*label);
                continue;
            }
        }
        const bool isInPath = result.ends_with('/') || message.starts_with('/') ||
                              (message.size() > 1 && message[0] == '.' && message[1] != ' ' && message[1] != '\n');
        const auto found = plain.find(word);
        result += found != plain.end() && !isInPath ? found->second : word;
    }
    return result;
}

std::string_view labelOfStep(std::size_t kind) {
    constexpr auto labels = std::to_array<std::string_view>({"Wait Until All Has Loaded",
                                                             "Wait for a Time",
                                                             "Move a Player",
                                                             "Teleport a Player",
                                                             "Travel Along a Route",
                                                             "Load a Region",
                                                             "Unload a Region",
                                                             "Add Users to Cells",
                                                             "Remove Users from Cells",
                                                             "Change a Player's Blueprint",
                                                             "Spawn a Player",
                                                             "Spawn a Keep-alive",
                                                             "Remove a Player or Keep-alive",
                                                             "Mark a Moment",
                                                             "Follow a Trace",
                                                             "Spawn a Crowd",
                                                             "Set a Switch",
                                                             "Preload a Region",
                                                             "Turn a Player",
                                                             "Change the Budget",
                                                             "Scale All Ranges"});
    static_assert(labels.size() == std::variant_size_v<Step>);
    return labels[kind];
}

std::string sentenceOf(const Step& step) {
    return std::visit(Sentence{}, step);
}

} // namespace farfield
