#include "farfield/editing/chunk_folder.h"
#include "farfield/loading/file_source.h"
#include "farfield/world/limits.h"
#include "farfield/world/text.h"

#include <set>

namespace farfield {
namespace {

/// One run of digits in the names, over all the files that are named alike.
struct Slot {
    std::set<std::string> spellings;
    std::set<int> values;
    /// The placeholder that it is taken for; empty while it is only text.
    std::string role;

    /// Leading zeros show a fixed width.
    std::string padding() const {
        const std::string& first = *spellings.begin();
        return first.size() > 1 && first.front() == '0' ? text::join(":0", first.size()) : "";
    }
};

struct Family {
    int files = 0;
    std::vector<Slot> slots;
};

/// By the texts around their numbers.
using Families = std::map<std::vector<std::string>, Family>;

void addName(Families& families, const std::string& name) {
    constexpr const char* digits = "0123456789";
    std::vector<std::string> texts;
    std::vector<std::string> numbers;
    std::size_t at = 0;
    for (std::size_t start = 0;
         (start = name.find_first_of(digits, at)) < name.rfind('.') && start != std::string::npos;) {
        const std::size_t end = std::min(name.find_first_not_of(digits, start), name.size());
        texts.push_back(name.substr(at, start - at));
        numbers.push_back(name.substr(start, end - start));
        at = end;
    }
    texts.push_back(name.substr(at));
    Family& family = families[texts];
    ++family.files;
    family.slots.resize(numbers.size());
    for (std::size_t place = 0; place < numbers.size(); ++place) {
        family.slots[place].spellings.insert(numbers[place]);
        family.slots[place].values.insert(numbers[place].size() <= 9 ? std::stoi(numbers[place]) : INT32_MAX);
    }
}

std::string wordBefore(std::string text) {
    text = text::lowerCase(text.substr(0, text.find_last_not_of("_-. =/") + 1));
    return text.substr(text.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1);
}

void assignRoles(const std::vector<std::string>& texts, std::vector<Slot>& slots) {
    const bool hasZ =
        std::any_of(texts.begin(), texts.end() - 1, [](const std::string& text) { return wordBefore(text) == "z"; });
    const std::map<std::string, std::string> byWord{
        {"row", "row"},       {"r", "row"},      {"z", "row"},     {"y", hasZ ? "layer" : "row"},
        {"column", "column"}, {"col", "column"}, {"c", "column"},  {"x", "column"},
        {"layer", "layer"},   {"lod", "lod"},    {"level", "lod"}, {"chunk", "chunk"},
        {"part", "chunk"}};
    std::set<std::string> taken;
    const auto give = [&taken](Slot& slot, const std::string& role) {
        slot.role = slot.role.empty() && taken.insert(role).second ? role : slot.role;
    };
    for (std::size_t place = 0; place < slots.size(); ++place) {
        // In `chunk_3_4` the word names the file, not its first number.
        const auto found = byWord.find(wordBefore(texts[place]));
        const bool namesTheFile = found != byWord.end() && (found->second == "chunk" || found->first == "level") &&
                                  place + 2 == slots.size() && taken.size() <= 1 &&
                                  wordBefore(texts[place + 1]).empty();
        if (found != byWord.end() && !namesTheFile) {
            give(slots[place], found->second);
        }
    }
    for (const char* role : {"row", "column", "chunk", "layer"}) {
        for (Slot& slot : slots) {
            if (slot.values.size() > 1 && (role != std::string_view("chunk") || *slot.values.begin() == 1)) {
                give(slot, role);
            }
        }
    }
}

/// The largest family wins, and a model counts for more than the side file that each has.
std::pair<int, int> weightOf(const Families::value_type& entry) {
    const std::string end = text::lowerCase(entry.first.back());
    const bool isModel = end.ends_with(".glb") || end.ends_with(".obj");
    return {entry.second.slots.empty() ? 0 : entry.second.files, isModel ? 2 : end.ends_with(".meta") ? 0 : 1};
}

/// LODs whose numbers do not count from 1 are named after them.
std::vector<LodGroup> lodsOf(const Slot& slot) {
    std::vector<LodGroup> lods(std::min<std::size_t>(slot.values.size(), limits::lods));
    if (*slot.values.rbegin() == std::ssize(slot.values)) {
        return lods;
    }
    auto value = slot.values.begin();
    for (LodGroup& lod : lods) {
        lod.name = *std::find_if(slot.spellings.begin(), slot.spellings.end(), [&](const std::string& digits) {
            return digits.size() > 9 || std::stoi(digits) == *value;
        });
        ++value;
    }
    return lods;
}

} // namespace

Result<FolderProposal> proposeGrouping(const std::filesystem::path& folder) {
    Families families;
    int files = 0;
    const Status listed = listFiles(folder, 3, [&](const std::string& name, Bytes) {
        ++files;
        if (name.find_first_of("{}") == std::string::npos) {
            addName(families, name);
        }
    });
    const auto best = std::max_element(families.begin(), families.end(),
                                       [&](const auto& a, const auto& b) { return weightOf(a) < weightOf(b); });
    if (!listed || best == families.end() || best->second.slots.empty()) {
        return !listed ? listed.error()
                       : Error{folder.string() + ": no file here has numbers in its name, such as tile_3_7.glb"};
    }
    auto& [texts, family] = *best;
    assignRoles(texts, family.slots);

    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::weakly_canonical(folder / ".", ignored).lexically_normal();
    const std::filesystem::path place = whole.has_filename() ? whole : whole.parent_path();
    Grouping grouping{place.filename().empty() ? "chunks" : place.filename().string(),
                      {.rows = {1, 100}, .columns = {1, 100}},
                      {.kind = SourceKind::files, .folder = place.string()},
                      {},
                      {{}}};
    const auto isIndex = [](const Slot& slot) {
        return slot.role == "row" || slot.role == "column" || slot.role == "layer";
    };
    grouping.source.firstIndex = std::any_of(family.slots.begin(), family.slots.end(),
                                             [&](const Slot& slot) { return isIndex(slot) && slot.values.contains(0); })
                                     ? 0
                                     : 1;
    int chunks = 1;
    for (std::size_t number = 0; number < family.slots.size(); ++number) {
        const Slot& slot = family.slots[number];
        const int highest = *slot.values.rbegin();
        std::string field = slot.role.empty() ? *slot.spellings.begin() : "{" + slot.role + slot.padding() + "}";
        if (isIndex(slot)) {
            AxisSizes& axis = slot.role == "row"      ? grouping.grid.rows
                              : slot.role == "column" ? grouping.grid.columns
                                                      : grouping.grid.layers.emplace();
            axis = {std::min(std::int64_t{highest} + 1 - grouping.source.firstIndex, limits::cellsPerAxis), 100};
        } else if (slot.role == "chunk") {
            chunks = std::clamp(highest, 1, limits::chunksPerSet);
        } else if (slot.role == "lod") {
            grouping.lods = lodsOf(slot);
            field = grouping.lods.front().name.empty() ? field : "{lod_name}";
        }
        grouping.source.pattern += texts[number] + field;
    }
    grouping.source.pattern += texts.back();
    grouping.grid.axes = grouping.grid.layers ? Axes::xyz : Axes::xz;
    for (LodGroup& lod : grouping.lods) {
        lod.chunks = chunks;
    }
    return FolderProposal{std::move(grouping), family.files, files - family.files};
}

} // namespace farfield
