#include "samples.h"

#include "farfield/csv/units.h"
#include "farfield/world/limits.h"

#include <numeric>
#include <regex>

namespace farfield {
namespace {

constexpr float noSample = std::numeric_limits<float>::quiet_NaN();
/// SRTM's marker, which files cut from it often keep without declaring it.
constexpr float srtmVoid = -32'768;
/// Other programs' markers. Some can also be real: a trench is that deep, and a peak that high in feet.
constexpr std::array usualVoids{-999.0,   -9999.0,  9999.0,    -9999.9,  double{-9999.9F}, -32'767.0,
                                32'767.0, 65'535.0, -99'999.0, 99'999.0, -999'999.0};

float narrowed(double sample) {
    return std::abs(sample) <= std::numeric_limits<float>::max() ? static_cast<float>(sample) : noSample;
}

} // namespace

std::optional<double> metresIn(std::string_view unit) {
    const std::string name = text::lowerCase(unit);
    if (name.empty()) {
        return std::nullopt;
    }
    // GDAL passes on whatever a file calls it, and ESRI, PROJ and EPSG each have their own name for this one.
    static const std::regex surveyFoot(R"(us[ _-]?(survey[ _-]?)?f(oo|ee)?t|f(oo|ee)?t[ _(-]*us\)?)");
    if (std::regex_match(name, surveyFoot)) {
        return 1200.0 / 3937;
    }
    const std::optional<UnitFactor> factor = findUnit(Measure::length, name);
    return factor ? factor->apply(1) : metresInRegisteredUnit(name);
}

Result<SampleConverter> SampleConverter::create(const SampleFacts& facts, const ImportRequest& request,
                                                const ElevationFile& file) {
    if (request.heightRange && request.heightUnit) {
        return errorIn(file.path, "--height-range is in metres already, so leave out --height-unit");
    }
    file.assumptions->refusesHeightRange = facts.isSigned || facts.bits > 16;
    if (request.heightRange && file.assumptions->refusesHeightRange) {
        return errorIn(file.path, "its samples are heights already; --height-range is for unsigned 8- and 16-bit "
                                  "samples, and for floats from 0 to 1");
    }
    SampleConverter result;
    result.assumptions_ = file.assumptions;
    const bool wraps = (request.signedSamples || facts.isReadAsUnsigned) && facts.bits > 0 && !facts.isSigned;
    result.firstNegative_ = wraps ? std::ldexp(1, facts.bits - 1) : HUGE_VAL;
    result.chooseScale(facts, request);
    if (facts.bits > 0 && facts.bits <= 8) {
        file.assumptions->add(text::join("the file has only ", facts.bits,
                                         " bits a sample, so slopes will show as terraces; export 16 bits if you can"));
    }
    const bool hasNoVoids = request.voidValue && std::isnan(*request.voidValue);
    result.voids_ = {hasNoVoids ? noSample : narrowed(facts.voidValue.value_or(noSample)),
                     narrowed(request.voidValue.value_or(noSample))};
    result.takesSrtmVoid_ = !hasNoVoids && !(wraps && request.heightRange);
    result.guessesVoids_ = !request.voidValue && (facts.bits == 0 || facts.isSigned || wraps);
    result.watchesSign_ = facts.hidesSign && facts.bits == 16 && !wraps && !request.voidValue;
    return result;
}

void SampleConverter::chooseScale(const SampleFacts& facts, const ImportRequest& request) {
    if (const std::optional<HeightRange>& range = request.heightRange) {
        scale_ = (range->max - range->min) / (facts.bits == 0 ? 1 : (1 << facts.bits) - 1);
        offset_ = range->min + (std::isfinite(firstNegative_) ? firstNegative_ * scale_ : 0);
    } else {
        const std::optional<double> known = request.heightUnit ? request.heightUnit : facts.unit;
        const bool isInFeet = !facts.isBare && std::abs(facts.gridUnit - 0.3048) < 0.001;
        if (!known && facts.isBare && request.verticalScale == 1) {
            assumptions_->add(
                "the file does not say what its samples stand for, so each is taken as metres; set --height-range");
        } else if (!known && isInFeet) {
            assumptions_->add("the file's grid is in feet and its heights have no unit, so they are taken to be in "
                              "feet too; set --height-unit");
        }
        const double unit = known.value_or(isInFeet ? facts.gridUnit : 1);
        scale_ = facts.scale * unit;
        offset_ = facts.offset * unit;
    }
    scale_ *= request.verticalScale;
    offset_ *= request.verticalScale;
}

void SampleConverter::convert(std::span<double> samples, std::span<float> heights) const {
    // Most rows have no sample that needs a second look, and this finds that out in the one pass.
    const double highest = std::min(firstNegative_, guessesVoids_ ? 9999 : HUGE_VAL);
    const auto scale = [&] {
        bool isPlain = true;
        for (std::size_t column = 0; column < samples.size(); ++column) {
            const double sample = samples[column];
            const double metres = sample * scale_ + offset_;
            heights[column] = std::abs(metres) <= limits::position ? static_cast<float>(metres) : noSample;
            if (sample <= -999 || sample >= highest || isVoid(sample)) [[unlikely]] {
                isPlain = false;
            }
        }
        return isPlain;
    };
    if (watchesSign_) {
        watchForSign(samples);
    }
    if (scale()) {
        return;
    }
    for (double& sample : samples) {
        sample -= sample >= firstNegative_ ? 2 * firstNegative_ : 0;
        sample = isVoid(sample) || (sample == srtmVoid && takesSrtmVoid_) ? noSample : sample;
    }
    if (guessesVoids_) {
        markUsualVoids(samples);
    }
    scale();
}

inline bool SampleConverter::isVoid(double sample) const {
    const float stored = narrowed(sample);
    return stored == voids_[0] || stored == voids_[1];
}

/// Real ground reaches such a figure by a slope, so its row has others near it.
void SampleConverter::markUsualVoids(std::span<double> samples) const {
    const auto [lowest, highest] =
        std::accumulate(samples.begin(), samples.end(), std::pair(0.0, 0.0), [](auto range, double sample) {
            return std::pair(std::min(range.first, sample), std::max(range.second, sample));
        });
    for (const double marker : usualVoids) {
        const auto isNear = [marker](double sample) { return sample != marker && std::abs(sample / marker - 1) < 0.3; };
        if (marker >= lowest && marker <= highest && std::ranges::find(samples, marker) != samples.end() &&
            std::ranges::none_of(samples, isNear)) {
            std::ranges::replace(samples, marker, std::nan(""));
            assumptions_->add(text::join("samples of ", std::round(marker * 10) / 10,
                                         " stand far from all others, so they are taken to be "
                                         "voids, which the file does not declare; set --void"));
        }
    }
}

void SampleConverter::watchForSign(std::span<const double> samples) const {
    const auto jumps = [](double first, double second) { return std::abs(first - second) > 30'000; };
    if (std::ranges::adjacent_find(samples, jumps) != samples.end()) {
        assumptions_->add("the samples jump by half their range, as negative ones or voids do; set --signed or --void");
    }
}

} // namespace farfield
