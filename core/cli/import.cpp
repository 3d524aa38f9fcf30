#include "commands.h"
#include "farfield/editing/player_view.h"
#include "progress.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace farfield::cli {

namespace {

template <class Work>
Exit runImport(ImportRequest& request, bool json, Work&& work) {
    const Result<ImportResult> result = [&] {
        ProgressLine progress;
        request.progress = std::ref(progress);
        return work();
    }();
    if (!result) {
        std::cerr << result.error().message << '\n';
        return Exit::failure;
    }
    for (const std::string& assumption : result->assumptions) {
        std::cerr << toUtf8(request.files.empty() ? result->world : request.files.front())
                  << ": warning: " << assumption << '\n';
    }
    const RasterStats& stats = result->stats;
    if (json) {
        const nlohmann::ordered_json report{{"width", result->width},        {"height", result->height},
                                            {"min", stats.range.min},        {"max", stats.range.max},
                                            {"voids", stats.voids},          {"spacing_x", result->spacingX},
                                            {"spacing_z", result->spacingZ}, {"world", toUtf8(result->world)},
                                            {"pack", toUtf8(result->pack)},  {"kept_design", result->keptDesign}};
        std::cout << report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    } else {
        std::cout << fmt::format("{} by {} samples, {:.1f} m apart eastwards and {:.1f} m northwards\n", result->width,
                                 result->height, result->spacingX, result->spacingZ)
                  << fmt::format("heights from {:g} m to {:g} m; {} voids filled\n", stats.range.min, stats.range.max,
                                 stats.voids);
        World terrain = result->proposed;
        if (result->joinedLevel) {
            terrain.budget.memory.reset();
        }
        for (const std::string& line : result->keptDesign ? std::vector<std::string>() : describeView(terrain)) {
            std::cout << line << '\n';
        }
        std::cout << (result->keptDesign
                          ? fmt::format("wrote {}, and kept the design in {}\n", toUtf8(result->pack),
                                        toUtf8(result->world))
                          : fmt::format("wrote {} and {}\n", toUtf8(result->world), toUtf8(result->pack)));
    }
    return Exit::success;
}

} // namespace

Exit importHeights(ImportRequest request, bool json) {
    return runImport(request, json, [&] { return importTerrain(request); });
}

Exit generate(ImportRequest request, int side, std::int64_t seed, bool json) {
    return runImport(request, json, [&] { return generateTerrain(request, side, seed); });
}

} // namespace farfield::cli
