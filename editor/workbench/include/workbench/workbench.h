#pragma once

#include "document/world_document.h"
#include "preview/qt_preview.h"
#include "workbench/focus.h"

namespace farfield {

class AssetUsage;

/// What every view, panel and command works on: the document, the preview that follows it, and the user's focus.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();
    ~Workbench() override;

    WorldDocument& document() { return document_; }
    const Design& design() const { return document_.design(); }
    const World& world() const { return document_.world(); }
    /// The world with the known sizes of its chunk files as overrides, for computing memory use.
    const World& worldWithFileSizes() const;
    /// The profile that is chosen, or null for the world as it is written. It is neither saved nor undone.
    const Profile* profile() const;
    /// Makes the preview, the scenarios, the analysis and the export follow a profile. Pass an empty name for none.
    void chooseProfile(const std::string& name);
    /// `worldWithFileSizes`, with the chosen profile's budget and range scale applied.
    const World& profiledWorld() const;
    QtPreview& preview() { return preview_; }
    const QtPreview& preview() const { return preview_; }

    /// The world's validation problems. While there are errors, the preview runs the last valid world.
    const std::vector<Problem>& problems() const { return problems_; }

    /// Makes an undoable edit. If it fails, reports the error and returns false.
    template <class Change>
    bool edit(const QString& name, Change&& change) {
        const Status status = document_.edit(name, std::forward<Change>(change));
        if (!status) {
            reportError(status.error());
        }
        return static_cast<bool>(status);
    }
    void reportError(const Error& error);

    const Focus& focus() const { return focus_; }
    template <class Change>
    void changeFocus(Change&& change) {
        Focus next = focus_;
        change(next);
        setFocus(std::move(next));
    }
    /// Selects the item, and makes its grouping, LOD or scenario the active one. A region becomes the one that is
    /// painted.
    void select(const Item& item, std::vector<Item> others = {});
    /// All selected items, `Focus::item` first.
    std::vector<Item> selection() const;
    /// Deletes the items as one undo step, whose undoing selects them again.
    void remove(const std::vector<Item>& items);
    void selectCell(const CellAddress& address);
    /// Explains an object. An inline one becomes the selected item too.
    void selectObject(const ObjectAddress& address);
    /// Asks the views to bring the item or cell into view.
    void reveal(const Item& item);
    void reveal(const CellAddress& address);
    /// Selects exactly that block, whether or not it is shown, and brings it into view.
    void reveal(const BlockAddress& block);
    /// Asks the views to frame an area, whose corners may be in any order.
    void reveal(const Bounds& area);

    /// The index of the active grouping in the document's world.
    int grouping() const;
    /// The active grouping's grid, or null while that grid has errors.
    const Grid* grid() const { return grid_ ? &*grid_ : nullptr; }
    /// The cell at a point, in the active grid and layer.
    std::optional<EndlessCell> cellAt(const std::optional<Vec3>& point) const;
    /// What the brush paints, or nullopt if that is a region which has yet to be made.
    std::optional<PaintTarget> paintTarget() const;
    /// The span of the blocks that painting affects, which is 1 for disabled cells.
    int paintedSpan() const;
    /// That of new waypoints: the chosen one, or else the top speed of the selected player or the first.
    double routeSpeed() const;
    /// The player or keep-alive of the world with that name.
    std::optional<Item> actorNamed(const std::string& name) const;

    /// Which cells need which assets in the snapshot that is shown, or null without one.
    const AssetUsage* assetUsage() const;

    /// Starts the active scenario, paused. If it has errors, reports them and returns false.
    bool prepareScenario();
    /// Plays a scenario that is not in the design, until the next edit. If it has errors, reports them and returns
    /// false.
    bool play(const Scenario& scenario);
    /// The scenario with its traces loaded, and with the chosen profile's storage and tick. Fails if it or the world
    /// has errors.
    Result<Scenario> runnable(const ScenarioFile& file) const;
    /// The same, without the profile.
    Result<Scenario> withTraces(const ScenarioFile& file) const;
    /// Adds a scenario to the design as an undo step, and selects it.
    void addScenario(const Scenario& scenario, const std::string& name);

signals:
    /// Emitted when the focus changes, and after each edit.
    void focusChanged();
    /// Emitted when another profile is chosen, and when the chosen one is edited or deleted.
    void profileChanged();
    void itemSelected();
    void cellSelected();
    /// Asks the views to show an area. Unless `zooms` is set, a view moves only if the area is out of sight.
    void revealed(const farfield::Bounds& bounds, bool zooms);
    void statusMessage(const QString& message);

private:
    void onDocumentChanged();
    void selectUndeleted(int historyIndex);
    /// Gives the preview the world as the chosen profile makes it.
    void updatePreview();
    /// Takes up the profile with that index, or none. Returns true if it differs from the one before.
    bool setProfile(std::optional<int> index);
    void setFocus(Focus next, bool edited = false);
    /// `span` is as in `Focus`.
    void revealBlock(const CellAddress& address, int span);
    /// Keeps the brush on something that can be painted.
    void fitBrush(Focus& next, bool edited) const;
    /// Keeps the selected object, item and cell in step.
    void followObject(Focus& next) const;

    WorldDocument document_;
    QtPreview preview_;
    Focus focus_;
    std::vector<Problem> problems_;
    std::optional<Grid> grid_;
    mutable std::optional<World> sized_;
    mutable std::optional<World> profiled_;
    /// The chosen profile as it was last seen, and the world's profiles then, by which a rename is followed.
    std::optional<Profile> profile_;
    std::vector<std::string> profileNames_;
    /// The storage that a profile has given free play, if any, and the one that it had before.
    std::optional<Storage> profileStorage_;
    std::optional<Storage> ownStorage_;
    mutable std::unique_ptr<AssetUsage> assetUsage_;
    /// The name and the items of each step that `remove` has made, by its index in the history.
    std::map<int, std::pair<QString, std::vector<Item>>> deleted_;
    int historyIndex_ = 0;
    /// Tracked by index too, so that the active grouping stays active when it is renamed.
    int groupingIndex_ = 0;
};

} // namespace farfield
