#pragma once

#include "document/focus.h"
#include "document/world_document.h"
#include "preview/preview.h"

namespace farfield {

class Analyst;

/// What every view, panel and command works on: the document, the preview that follows it, and the user's focus.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();
    ~Workbench() override;

    WorldDocument& document() { return document_; }
    const Design& design() const { return document_.design(); }
    const World& world() const { return document_.world(); }
    /// For weighing: with the sizes of its chunk files among its overrides, as far as they are known.
    const World& sizedWorld() const;
    Preview& preview() { return preview_; }
    const Preview& preview() const { return preview_; }
    Analyst& analyst() const { return *analyst_; }
    /// Of the world as it is. With errors among them, the preview runs the last world that had none.
    const std::vector<Problem>& problems() const { return problems_; }

    /// An edit whose refusal is shown to the user.
    template <class Change>
    bool edit(const QString& name, Change&& change) {
        const Status status = document_.edit(name, std::forward<Change>(change));
        if (!status) {
            refuse(status.error());
        }
        return static_cast<bool>(status);
    }
    void refuse(const Error& error);

    const Focus& focus() const { return focus_; }
    template <class Change>
    void adjust(Change&& change) {
        Focus next = focus_;
        change(next);
        setFocus(std::move(next));
    }
    /// The active grouping, LOD and scenario follow the item.
    void select(const Item& item);
    void selectCell(const Place& place);
    /// Asks the views to show it.
    void reveal(const Item& item);
    void reveal(const Place& place);
    /// Its corners may be in any order.
    void reveal(const Bounds& area);

    /// The active one, by its place in the document's world.
    int grouping() const;
    /// Null while it has errors.
    const Grid* grid() const { return grid_ ? &*grid_ : nullptr; }
    /// In the active grid and layer.
    std::optional<EndlessCell> cellAt(const std::optional<Vec3>& point) const;
    /// None unless the selected item is a region, a grouping or a LOD group.
    std::optional<PaintTarget> paintTarget() const;
    /// The player or keep-alive of the world with that name.
    std::optional<Item> actorNamed(const std::string& name) const;

    /// Starts the active scenario, paused. False, with a message, if it has errors.
    bool cueScenario();
    /// Plays one that is not in the design, until the next edit. False, with a message, if it has errors.
    bool play(const Scenario& scenario);
    /// With its traces read, if it and the world have no errors.
    Result<Scenario> runnable(const ScenarioFile& file) const;

signals:
    /// Also after each edit.
    void focusChanged();
    void itemSelected();
    void cellSelected();
    /// Without `zooms`, a view moves only if it is out of sight.
    void revealed(const farfield::Bounds& bounds, bool zooms);
    void said(const QString& message);

private:
    void followDocument();
    void setFocus(Focus next, bool edited = false);

    WorldDocument document_;
    Preview preview_;
    Focus focus_;
    std::vector<Problem> problems_;
    std::optional<Grid> grid_;
    mutable std::optional<World> sized_;
    /// So that the active grouping stays active when it is renamed.
    int groupingPlace_ = 0;
    std::unique_ptr<Analyst> analyst_;
};

} // namespace farfield
