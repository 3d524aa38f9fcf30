#include "commands.h"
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
        std::cerr << request.files.front().string() << ": warning: " << assumption << '\n';
    }
    const RasterSurvey& survey = result->survey;
    if (json) {

        const nlohmann::ordered_json report{
            {"width", result->width},        {"height", result->height},        {"min", survey.range.min},
            {"max", survey.range.max},       {"voids", survey.voids},           {"spacing_x", result->spacingX},
            {"spacing_z", result->spacingZ}, {"world", result->world.string()}, {"pack", result->pack.string()}};
        std::cout << report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    } else {
        std::cout << fmt::format("{} by {} samples, {:.1f} m apart eastwards and {:.1f} m northwards\n", result->width,
                                 result->height, result->spacingX, result->spacingZ)
                  << fmt::format("heights from {:g} m to {:g} m; {} voids filled\n", survey.range.min, survey.range.max,
                                 survey.voids)
                  << fmt::format("wrote {} and {}\n", result->world.string(), result->pack.string());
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
