#include "support/random_edits.h"

#include "farfield/editing/paint.h"
#include "farfield/editing/properties.h"
#include "farfield/editing/structure.h"
#include "farfield/formats/documents.h"

namespace farfield::testing {
namespace {

void gather(const std::vector<Property>& properties, std::vector<Property>& settable) {
    for (const Property& property : properties) {
        if (property.set) {
            settable.push_back(property);
        }
        gather(property.children, settable);
    }
}

} // namespace

Design designFrom(const std::string& text) {
    return {Document::parse(text, {}).readWorld().value_or(World{}), std::make_shared<const std::string>(text)};
}

bool editAtRandom(Design& design, std::mt19937& random) {
    const auto below = [&random](std::int64_t count) {
        return static_cast<int>(random() % std::max<std::int64_t>(count, 1));
    };
    const int grouping = below(std::ssize(design.world.groupings));
    constexpr std::array kinds{ItemKind::world,  ItemKind::grouping, ItemKind::lod,         ItemKind::blueprint,
                               ItemKind::region, ItemKind::player,   ItemKind::keepAlive,   ItemKind::asset,
                               ItemKind::object, ItemKind::profile,  ItemKind::worldSwitch, ItemKind::trigger};
    Item item{kinds[below(kinds.size())], grouping};
    item.listIndex() = below(siblingCount(design, item));
    if (!exists(design, item)) {
        std::ignore = insertItem(design, item);
        return false;
    }
    const GridDefinition& grid = design.world.groupings[grouping].grid;
    const int dimension = below(2);
    const std::int64_t count = (dimension == 0 ? grid.rows : grid.columns).cellCount();
    const GridLine line{grouping, dimension, 1 + below(count)};
    const std::array<std::string, 14> words{"0",     "2",    "7",       "0.25",  "4 MiB",
                                            "",      "true", "false",   "no",    "a: b # \"c\"\n",
                                            "Größe", "1..3", "2, ~, 5", "250 ms"};
    switch (below(14)) {
    case 0:
        std::ignore = insertItem(design, item, {120, 0, 340});
        return false;
    case 1:
        std::ignore = duplicateItem(design, item);
        return false;
    case 2:
        std::ignore = renameItem(design, item, words[below(words.size())]);
        return false;
    case 3:
        moveItem(design, item, below(siblingCount(design, item)));
        return item.kind == ItemKind::lod;
    case 4:
        return static_cast<bool>(removeItem(design, item));
    case 5:
        std::ignore = insertLine(design, line);
        resizeLine(design.world, line, 50 + below(3) * 50);
        return false;
    case 6:
        moveLine(design, line, 1 + below(count));
        return static_cast<bool>(removeLine(design, line));
    case 7:
    case 8:
        if (item.kind == ItemKind::region || item.kind == ItemKind::grouping || item.kind == ItemKind::lod) {
            const bool erases = below(3) == 0;
            const EndlessCell corner{1 + below(8), below(12) - 2};
            (erases ? erase : paint)(design.world, {item, grouping, 1, {{}, Bytes{1} << below(3)}},
                                     CellBlock{corner, {corner.row + below(3), corner.column + below(3)}});
            return erases || item.kind == ItemKind::lod; // an override can be painted over
        }
        return false;
    default:
        std::vector<Property> settable;
        gather(propertiesOf(design, item), settable);
        const Property& property = settable[below(std::ssize(settable))];
        std::vector<std::string> choices = property.choices;
        const bool namesAssets = property.kind == Property::Kind::asset || property.kind == Property::Kind::assets;
        for (std::size_t asset = 0; namesAssets && asset < design.world.assets.size(); ++asset) {
            choices.push_back(design.world.assets[asset].name);
        }
        std::ignore =
            assignProperty(design, item, property.id,
                           choices.empty() ? words[below(words.size())] : choices[below(std::ssize(choices))]);
        return namesAssets || property.kind == Property::Kind::row || property.id == "kind";
    }
}

} // namespace farfield::testing
