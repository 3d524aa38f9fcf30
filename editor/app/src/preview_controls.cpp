#include "actions.h"
#include "analysis/live_analysis.h"
#include "app/main_window.h"
#include "common/qt_text.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/validation.h"
#include "panels/property_form.h"
#include "style/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QVBoxLayout>

namespace farfield {
namespace {

constexpr std::array playSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 50.0};
/// The storage chooser lists the real disk, then the presets, then this.
constexpr int customStorage = 6;

std::optional<Storage> askForStorage(QWidget& parent, Storage storage) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(QObject::tr("Custom Storage"));
    auto* form = new PropertyForm;
    const PropertyForm::Setter set = [&](const Property& property, const std::string& text) {
        Status status = property.set(text);
        form->display({}, propertiesOf(storage), set);
        return status;
    };
    form->display({}, propertiesOf(storage), set);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        buttons->setFocus(); // commits any text that is being typed
        if (!form->findChild<QLabel*>("error")->isVisible()) {
            dialog.accept();
        }
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(form);
    column->addWidget(buttons);
    dialog.setMinimumWidth(320);
    return dialog.exec() == QDialog::Accepted ? std::optional(storage) : std::nullopt;
}

/// The Preview menu, and its part of the tool bar.
class PreviewControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(PreviewControls)

public:
    PreviewControls(MainWindow& window, QMenu& menu, QToolBar& toolBar, QToolBar& hintBar)
        : QObject(&window),
          window_(window),
          bench_(window.bench()),
          preview_(bench_.preview()),
          scenario_(addChooser(toolBar, tr("Scenario"), tr("The scenario that Play plays"))),
          viewDistance_(hintBar, tr("The camera's view distance"), tr("Sees "), tr(" m"), 1, 1e6),
          flySpeed_(hintBar, tr("The camera's speed"), "", tr(" m/s"), 1, 1e6) {
        play_ = addCommand(menu, {"play", tr("&Play"), Qt::Key_Space, tr("Play or pause")}, [this] { playOrPause(); });
        QAction* step = addCommand(menu, {"step", tr("&Step"), Qt::Key_Period, tr("Run one update")}, [this] {
            if (prepareScenario()) {
                preview_.step();
            }
        });
        QAction* restart = addCommand(
            menu, {"restart", tr("Start &Again"), Qt::CTRL | Qt::Key_R, tr("Start again with nothing loaded")},
            [this] { preview_.restart(); });
        record_ = addToggle(menu,
                            {"record", tr("Re&cord a Drag"), Qt::SHIFT | Qt::Key_R,
                             tr("Record the next drag of a player as its route")},
                            [this](bool on) {
                                bench_.changeFocus([on](Focus& focus) {
                                    focus.recording = on;
                                    focus.tool = Tool::select;
                                });
                            });
        toolBar.addActions({play_, step, restart, record_});
        speed_ = addChooser(toolBar, tr("Play at"), tr("Speed"));
        for (const double speed : playSpeeds) {
            speed_->addItem(QString::number(speed) + QChar(0x00D7));
        }
        storage_ = addChooser(toolBar, tr("Storage"), tr("Storage: the real disk, or a model of one"));
        storage_->addItems({tr("Real disk"), tr("Instant"), tr("Hard disk"), tr("SATA SSD"), tr("NVMe"), tr("Network"),
                            tr("Custom...")});
        menu.addSeparator();
        camera_ = addToggle(
            menu, {"camera", tr("Stream from the Ca&mera"), Qt::SHIFT | Qt::Key_C, tr("Make the camera a player")},
            [this](bool on) { streamFromCamera(on); });
        toolBar.addAction(camera_);
        addCommand(menu, {"retry", tr("&Retry Failed Cells")}, [this] { preview_.retryFailed(); });

        connect(scenario_, &QComboBox::activated, this, [this](int choice) {
            if (choice > std::ssize(bench_.design().scenarios)) {
                return;
            }
            if (playsAnalysis() || preview_.inRecording()) {
                preview_.leaveScenario();
            }
            choice > 0 ? bench_.select({ItemKind::scenario, choice - 1}) : bench_.changeFocus([](Focus& focus) {
                focus.scenario.reset();
                focus.item =
                    focus.item.kind == ItemKind::scenario || focus.item.kind == ItemKind::step ? Item{} : focus.item;
            });
        });
        connect(speed_, &QComboBox::activated, this, [this](int choice) { preview_.setSpeed(playSpeeds[choice]); });
        connect(storage_, &QComboBox::activated, this, &PreviewControls::chooseStorage);
        connect(viewDistance_.box, &QDoubleSpinBox::valueChanged, this,
                [this](double metres) { preview_.setCamera(CameraPlayer{metres, window_.viewport().camera().eye()}); });
        connect(flySpeed_.box, &QDoubleSpinBox::valueChanged, this, &PreviewControls::syncControls);
        connect(&preview_, &QtPreview::modeChanged, this, &PreviewControls::syncControls);
        connect(&bench_, &Workbench::focusChanged, this, &PreviewControls::syncControls);
    }

private:
    /// Starts the chosen scenario unless it is already playing. Returns false if it cannot play.
    bool prepareScenario() {
        if (playsAnalysis() && preview_.hasEnded()) {
            preview_.restart();
        }
        return !bench_.focus().scenario || (preview_.inScenario() && !preview_.hasEnded()) || bench_.prepareScenario();
    }
    /// Whether the scenario that is playing came from the analysis, and so is not in the design.
    bool playsAnalysis() const { return preview_.inScenario() && !bench_.focus().scenario; }
    bool isPlaying() const { return !preview_.isPaused() && (preview_.inScenario() || !bench_.focus().scenario); }

    void playOrPause() {
        if (isPlaying()) {
            preview_.setPaused(true);
        } else if (prepareScenario()) {
            preview_.setPaused(false);
        }
    }

    std::optional<Storage> chosenStorage() const {
        const std::optional<int> scenario = bench_.focus().scenario;
        if (!scenario) {
            return playsAnalysis() ? preview_.storage() : preview_.liveStorage();
        }
        const std::optional<int> profile = profileWithStorage();
        return preview_.scenarioOnDisk() ? std::nullopt
               : profile                 ? bench_.world().profiles[*profile].storage
                                         : std::optional(bench_.design().scenarios[*scenario].scenario.storage);
    }

    /// The index of the chosen profile, if it replaces the scenarios' storage.
    std::optional<int> profileWithStorage() const {
        const Profile* profile = bench_.profile();
        return profile != nullptr && profile->storage ? indexOf(bench_.world().profiles, profile->name) : std::nullopt;
    }

    void chooseStorage(int choice) {
        const std::optional<Storage> storage =
            choice == customStorage ? askForStorage(window_, chosenStorage().value_or(Storage{StoragePreset::hdd}))
            : choice > 0            ? std::optional(Storage{static_cast<StoragePreset>(choice - 1)})
                                    : std::nullopt;
        const std::optional<int> scenario = bench_.focus().scenario;
        if (choice == customStorage && !storage) {
            syncControls();
        } else if (!scenario) {
            preview_.leaveScenario();
            preview_.setLiveStorage(storage);
        } else { // a scenario's storage is part of its file, or of the profile
            if (storage) {
                bench_.edit(tr("Set Storage"), [&, index = *scenario, &chosen = *storage](Design& design) {
                    if (const std::optional<int> profile = profileWithStorage()) {
                        design.world.profiles[*profile].storage = chosen;
                    } else {
                        design.scenarios[index].scenario.storage = chosen;
                    }
                });
            }
            preview_.setScenarioOnDisk(!storage);
        }
    }

    void streamFromCamera(bool on) {
        if (!on || bench_.grid() == nullptr) {
            preview_.setCamera(std::nullopt);
            window_.viewport().reset();
            window_.map().reset();
            return;
        }
        bench_.changeFocus([](Focus& focus) { focus.scenario.reset(); });
        // From an overview the camera would be too far away to load anything, so bring it down to a game's height.
        const double cell = bench_.grid()->columns().smallestCell();
        window_.viewport().follow({});
        Camera camera = window_.viewport().camera();
        camera.distance = std::min(camera.distance, 3 * cell);
        camera.pitch = std::min(camera.pitch, 0.45);
        camera.target = window_.viewport().onSurface(camera.target);
        window_.viewport().setCamera(camera);
        flySpeed_.display(true, std::max(std::round(cell / 2), 1.0));
        const int span = usableSpan(bench_.world().groupings[bench_.grouping()], limits::lods);
        const int cells = std::max(8, 2 * span);
        preview_.setCamera(CameraPlayer{std::max(std::round(cells * cell), 1.0), camera.eye()});
    }

    void syncControls() {
        const Focus& focus = bench_.focus();
        QStringList scenarios{tr("Free play")};
        for (const ScenarioFile& file : bench_.design().scenarios) {
            scenarios << QFileInfo(toQt(file.name)).completeBaseName();
        }
        if (playsAnalysis()) {
            scenarios << tr("A worst case");
        } else if (const std::optional<std::filesystem::path> file = preview_.recordingFile()) {
            scenarios << toQtPath(file->filename());
        }
        setChoices(*scenario_, scenarios,
                   playsAnalysis() || preview_.inRecording() ? static_cast<int>(scenarios.size()) - 1
                                                             : focus.scenario.value_or(-1) + 1);
        if (const QString text = isPlaying() ? tr("&Pause") : tr("&Play"); text != play_->text()) {
            play_->setText(text);
            play_->setIcon(themedIcon(isPlaying() ? "pause" : "play"));
        }
        record_->setChecked(focus.recording);
        speed_->setCurrentIndex(
            static_cast<int>(std::find(playSpeeds.begin(), playSpeeds.end(), preview_.speed()) - playSpeeds.begin()));
        const std::optional<Storage> storage = chosenStorage();
        storage_->setCurrentIndex(!storage                               ? 0
                                  : *storage == Storage{storage->preset} ? static_cast<int>(storage->preset) + 1
                                                                         : customStorage);
        storage_->setEnabled(!preview_.inRecording());
        const std::optional<CameraPlayer>& camera = preview_.camera();
        camera_->setChecked(camera.has_value());
        viewDistance_.display(camera.has_value(), camera.value_or(CameraPlayer{}).viewDistance);
        flySpeed_.display(camera.has_value(), flySpeed_.box->value());
        window_.viewport().setFlySpeed(camera ? std::optional(flySpeed_.box->value()) : std::nullopt);
    }

    MainWindow& window_;
    Workbench& bench_;
    QtPreview& preview_;
    QComboBox* scenario_;
    QComboBox* speed_ = nullptr;
    QComboBox* storage_ = nullptr;
    QAction* play_ = nullptr;
    QAction* record_ = nullptr;
    QAction* camera_ = nullptr;
    NumberField viewDistance_;
    NumberField flySpeed_;
};

} // namespace

void addPreviewControls(MainWindow& window, QMenu& menu, QToolBar& toolBar, QToolBar& hintBar) {
    new PreviewControls(window, menu, toolBar, hintBar);
}

} // namespace farfield
