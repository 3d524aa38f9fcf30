#include "span_property.h"

#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/spans.h"
#include "farfield/formats/values.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

std::string spanChoice(int span, const std::optional<Grid>& grid) {
    if (!grid) {
        return std::to_string(span);
    }
    const auto side = [span](const Axis& axis) {
        return distanceText(span * axis.length() / static_cast<double>(axis.count()));
    };
    const std::string width = side(grid->columns());
    const std::string depth = side(grid->rows());
    return text::join(span, " (", width, width == depth ? "" : " by " + depth, ")");
}

} // namespace

void offerSpans(Property& property, const World& world, Grouping& grouping, int lod) {
    const std::optional<Grid> grid = gridOf(world, grouping.grid);
    const std::vector<int> allowed = allowedSpans(world, grouping, lod);
    property.kind = Property::Kind::choice;
    property.help = lod == 1
                        ? "Cells along each side of one set: always 1 for LOD 1"
                        : "Cells along each side of one set. It is 1 to 16 times the span of the LOD before, leaves "
                          "room for that of the next, and divides the count of an endless axis";
    property.value = spanChoice(grouping.span(lod), grid);
    for (const int span : allowed) {
        property.choices.push_back(spanChoice(span, grid));
    }
    property.set = [&grouping, lod, allowed](const std::string& typed) -> Status {
        const Result<std::int64_t> parsed = parseInteger(typed.substr(0, typed.find(" (")));
        if (!parsed || std::ranges::count(allowed, *parsed) == 0) {
            return Error{allowed.size() == 1 ? text::join("here it must be ", allowed.front())
                                             : text::join("here it must be a power of two from ", allowed.front(),
                                                          " to ", allowed.back())};
        }
        const int span = static_cast<int>(*parsed);
        if (span != grouping.span(lod)) {
            grouping.lods[lod - 1].span = span == grouping.span(lod - 1) ? std::nullopt : std::optional(span);
        }
        return Done{};
    };
}

} // namespace farfield
