// Every scene is compiled at the start, so that none is late the first time that it is wanted.
pragma Singleton
import QtQuick

QtObject {
    readonly property var components: ({})

    function component(name: string): var {
        return components[name] ?? (components[name] = Qt.createComponent(name + ".qml"));
    }

    Component.onCompleted: {
        ["Answers", "Backdrop", "Banner", "Board", "Buzz", "Caption", "Card", "Countdown", "Dial", "Dice", "Inset"].forEach(component);
        ["FullScreen", "Helpers", "Ladder", "Logo", "LowerThird", "Mark", "Question", "Rail", "Reveal", "Scores", "Slide", "Standings"].forEach(component);
    }
}
