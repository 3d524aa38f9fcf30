#include "commands.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace farfield::cli {

Exit importHeights(const ImportRequest& request, bool json) {
    const Result<ImportResult> result = importTerrain(request);
    if (!result) {
        std::cerr << result.error().message << '\n';
        return Exit::failure;
    }
    for (const std::string& assumption : result->assumptions) {
        std::cerr << request.files.front().string() << ": warning: " << assumption << '\n';
    }
    const RasterSurvey& survey = result->survey;
    if (json) {
        using Json = nlohmann::ordered_json;
        const Json report{
            {"width", result->width},        {"height", result->height},        {"min", survey.range.min},
            {"max", survey.range.max},       {"voids", survey.voids},           {"spacing_x", result->spacingX},
            {"spacing_z", result->spacingZ}, {"world", result->world.string()}, {"pack", result->pack.string()}};
        std::cout << report.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
    } else {
        std::cout << fmt::format("{} by {} samples, {:.1f} m apart eastwards and {:.1f} m northwards\n", result->width,
                                 result->height, result->spacingX, result->spacingZ)
                  << fmt::format("heights from {:g} m to {:g} m; {} voids filled\n", survey.range.min, survey.range.max,
                                 survey.voids)
                  << fmt::format("wrote {} and {}\n", result->world.string(), result->pack.string());
    }
    return Exit::success;
}

} // namespace farfield::cli
