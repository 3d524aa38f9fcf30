#include "farfield/terrain/tiling.h"

#include "ramp.h"

namespace farfield {
namespace {

class BlendedField final : public Heightfield {
public:
    BlendedField(std::shared_ptr<const Heightfield> field, int component, double period)
        : field_(std::move(field)), component_(component), period_(period) {}

    Result<Samples> sample(const Lattice& lattice) const override {
        Result<Samples> samples = field_->sample(lattice);
        const double band = period_ / 16;
        const double step = component_ == 0 ? lattice.stepX() : lattice.stepZ();
        if (!samples ||
            (lattice.area.min[component_] - step > band && lattice.area.max[component_] + step < period_ - band)) {
            return samples;
        }
        // Lattices of the same size, so that both edges come from the same level of a pack.
        const Result<Samples> start = field_->sample(movedTo(lattice, 0));
        const Result<Samples> end = field_->sample(movedTo(lattice, period_ - lattice.area.size()[component_]));
        if (!start || !end) {
            return !start ? start : end;
        }
        const HeightRange limits = range();
        const int last = lattice.quads;
        for (int line = -1; line <= last + 1; ++line) {
            const double position = component_ == 0 ? lattice.x(line) : lattice.z(line);
            // The outer samples, which give the slopes, lie on the other side of the seam.
            const int wraps = line == -1 && position < -step / 2                                   ? -1
                              : line == last + 1 && std::abs(position - step - period_) < step / 2 ? 1
                                                                                                   : 0;
            const double at = position - wraps * period_;
            const double share = (ramp(period_ - band, period_, at) + ramp(0, band, at) - 1) / 2;
            for (int across = -1; across <= last + 1; ++across) {
                const double height = wraps < 0   ? read(*end, last - 1, across)
                                      : wraps > 0 ? read(*start, 1, across)
                                                  : read(*samples, line, across);
                const double cliff = read(*end, last, across) - read(*start, 0, across);
                (component_ == 0 ? samples->at(line, across) : samples->at(across, line)) =
                    static_cast<float>(std::clamp(height - cliff * share, limits.min, limits.max));
            }
        }
        return samples;
    }

    HeightRange range() const override { return field_->range(); }
    double finestDetail() const override { return field_->finestDetail(); }
    std::optional<Bytes> storedSize(const Lattice& lattice) const override { return field_->storedSize(lattice); }

private:
    Lattice movedTo(Lattice lattice, double start) const {
        lattice.area.max[component_] = start + lattice.area.size()[component_];
        lattice.area.min[component_] = start;
        return lattice;
    }

    double read(const Samples& samples, int line, int across) const {
        return component_ == 0 ? samples.at(line, across) : samples.at(across, line);
    }

    std::shared_ptr<const Heightfield> field_;
    int component_;
    double period_;
};

} // namespace

std::shared_ptr<const Heightfield> blendSeam(std::shared_ptr<const Heightfield> field, int component, double period) {
    return std::make_shared<BlendedField>(std::move(field), component, period);
}

} // namespace farfield
