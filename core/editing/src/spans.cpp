#include "farfield/editing/spans.h"

#include "farfield/world/limits.h"
#include "farfield/world/text.h"
#include "farfield/world/validation.h"

namespace farfield {

int largestAllowedSpan(const Grid& grid) {
    int span = limits::span;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        while (grid.axis(dimension).endless() && grid.axis(dimension).count() % span != 0) {
            span /= 2;
        }
    }
    return span;
}

int nearestSpan(double wanted, int before, const Grid& grid) {
    const int most = std::max(before, std::min(before * limits::spanStep, largestAllowedSpan(grid)));
    return static_cast<int>(std::clamp<double>(std::exp2(std::round(std::log2(std::max(wanted, 1.0)))), before, most));
}

std::vector<int> allowedSpans(const World& world, const Grouping& grouping, int lod) {
    if (lod == 1) {
        return {1};
    }
    const std::optional<Grid> grid = gridOf(world, grouping.grid);
    const int before = usableSpan(grouping, lod - 1);
    const int most = std::min(before * limits::spanStep, grid ? largestAllowedSpan(*grid) : limits::span);
    std::vector<int> spans{before};
    while (spans.back() < most) {
        spans.push_back(2 * spans.back());
    }
    // Later LODs without a span of their own follow this one.
    const auto next = std::find_if(grouping.lods.begin() + std::min<std::ptrdiff_t>(lod, std::ssize(grouping.lods)),
                                   grouping.lods.end(), [](const LodGroup& each) { return each.span.has_value(); });
    std::vector<int> fitting = spans;
    if (next != grouping.lods.end()) {
        std::erase_if(fitting, [after = next->span.value_or(1)](int span) {
            return span > after || span * limits::spanStep < after;
        });
    }
    return fitting.empty() ? spans : fitting;
}

std::vector<int> spansOf(const Grouping& grouping) {
    std::vector<int> spans;
    for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
        spans.push_back(usableSpan(grouping, lod));
    }
    return spans;
}

std::string spansText(const Grouping& grouping) {
    std::string result;
    for (const int span : spansOf(grouping)) {
        result += text::join(result.empty() ? "" : ", ", span);
    }
    return result;
}

void assignSpans(std::vector<LodGroup>& lods, const std::vector<int>& spans) {
    int before = 1;
    for (std::size_t index = 0; index < lods.size(); ++index) {
        const int span = index == 0 ? 1 : std::clamp(spans[index], before, before * limits::spanStep);
        if (lods[index].span.value_or(before) != span) {
            lods[index].span = span == before ? std::nullopt : std::optional(span);
        }
        before = span;
    }
}

Status checkEndlessCount(const Grouping& grouping, int dimension, std::int64_t count) {
    const int span = usableSpan(grouping, limits::lods);
    if (count % span == 0) {
        return Done{};
    }
    constexpr std::array<std::string_view, 3> names{"rows", "columns", "layers"};
    const std::int64_t fewer = count / span * span;
    return Error{text::join("the endless ", names[dimension], " of ", text::quote(grouping.name),
                            " must number a multiple of its largest span, ", span, "; use ",
                            fewer > 0 ? text::join(fewer, " or ") : "", fewer + span, " and not ", count,
                            ", or make that span smaller")};
}

Status checkEndlessCounts(const World& world) {
    for (const Grouping& grouping : world.groupings) {
        const std::optional<Grid> grid = grouping.largestSpan() > 1 ? gridOf(world, grouping.grid) : std::nullopt;
        for (int dimension = 0; grid && dimension < grid->dimensions(); ++dimension) {
            const Axis& axis = grid->axis(dimension);
            if (Status fits = checkEndlessCount(grouping, dimension, axis.count()); axis.endless() && !fits) {
                return fits;
            }
        }
    }
    return Done{};
}

double usualCellWidth(const Grid& grid) {
    const auto mean = [](const Axis& axis) { return axis.length() / static_cast<double>(axis.count()); };
    return std::max(mean(grid.rows()), mean(grid.columns()));
}

} // namespace farfield
