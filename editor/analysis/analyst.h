#pragma once

#include "analysis/background_job.h"
#include "analysis/heat_washes.h"
#include "farfield/analysis/analysis.h"

#include <QTimer>

namespace farfield {

class Workbench;

enum class Heat : std::uint8_t { none, memory, noVoid, noCoarse };

/// Keeps an analysis of the world up to date in the background, for as long as someone looks at it.
class Analyst : public QObject {
    Q_OBJECT

public:
    /// A crossing, by its place in a map of speeds, or an arrival.
    struct Pick {
        Heat heat = Heat::memory;
        std::size_t place = 0;

        std::optional<Vec3> arrival;

        bool operator==(const Pick&) const = default;
    };

    explicit Analyst(Workbench& bench);

    /// A player that the world lacks stands for its first.
    const AnalysisRequest& request() const { return request_; }
    void setRequest(const AnalysisRequest& request);
    Heat heat() const { return heat_; }
    void showHeat(Heat heat);
    void setWatched(bool watched);
    /// Until the next edit or request.
    void cancel();

    /// The last that was finished, and the world that it is of. Null before the first.
    const Analysis* analysis() const { return analysis_ ? &*analysis_ : nullptr; }
    const World& world() const { return world_; }
    const HeatMap* mapOf(Heat heat) const;
    /// Those of an earlier world stay on the heat map until the new ones come.
    bool hasFreshSpeeds() const { return freshSpeeds_; }
    bool isBusy() const { return soon_.isActive() || job_.isRunning(); }
    int percentDone() const { return job_.percentDone(); }
    /// Why it is not up to date, if it will not be.
    const QString& trouble() const { return trouble_; }

    const std::optional<Pick>& picked() const { return picked_; }
    /// Goes to the place, or if it is picked already, plays its scenario.
    void pick(const Pick& pick);
    /// The same for a click on the heat map. False if there is none at that point.
    bool pickAt(const Vec3& point);
    std::optional<Scenario> pickedScenario() const;
    void playPicked();
    /// The picked place's figure.
    QString pickedText() const;

    void addTo(Overlay& overlay) const;

signals:
    void changed();

private:
    void schedule();
    void start();
    void run(const std::shared_ptr<const World>& world, const Sources& sources, const AnalysisRequest& request,
             bool withSpeeds);
    void repaint();
    const Crossing* crossingOf(const Pick& pick) const;

    Workbench& bench_;
    AnalysisRequest request_{.storage = Storage{StoragePreset::hdd}};
    Heat heat_ = Heat::none;
    bool watched_ = false;
    bool freshSpeeds_ = false;
    /// What was last started, without the players' positions, which do not matter.
    std::optional<std::pair<World, Sources>> started_;
    World world_;
    std::optional<Analysis> analysis_;
    QString trouble_;
    std::optional<Pick> picked_;
    std::vector<Overlay::Wash> washes_;
    QTimer soon_;
    BackgroundJob job_;
};

} // namespace farfield
