#pragma once

#include "analysis/live_analysis.h"
#include "panels/panel.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace farfield {

/// Lists where a player needs the most memory and has the lowest safe speed, and selects the heat map.
class AnalysisPanel : public Panel {
    Q_OBJECT

public:
    AnalysisPanel(Workbench& workbench, LiveAnalysis& liveAnalysis);

private:
    void refresh() override;
    void request();
    void listMemory(const Analysis& analysis);
    void listAssets(const MemoryAnalysis& memory);
    void addAssets(QTreeWidgetItem* group, const std::vector<HeavyAsset>& assets);
    /// The index of the picked place among the worst, or 0 if none of them is picked.
    std::size_t pickedPlace(const MemoryAnalysis& memory) const;
    void listSpeeds(const SpeedAnalysis* speed);
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QString& name, const QString& figure, const QString& tip,
                            const std::optional<LiveAnalysis::Pick>& pick = {});
    void keepScenario();

    LiveAnalysis& liveAnalysis_;
    QComboBox* player_;
    QComboBox* storage_;
    QComboBox* heat_;
    QTreeWidget* findings_;
    QLabel* note_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QPushButton* play_;
    QPushButton* keep_;
    std::map<const QTreeWidgetItem*, LiveAnalysis::Pick> picks_;
    /// The listed analysis as JSON, so that the rows are rebuilt only when it changes.
    std::string listed_;
    /// The place whose assets are listed.
    std::optional<std::size_t> listedPlace_;
    QTimer progressTimer_;
};

} // namespace farfield
