; The installer and the uninstaller. build.py gives the ${SETTINGS} that are not defined here.
; Registers: $0 to $3 are scratch, and $R0 is a function's argument.

Target amd64-unicode
SetCompress ${COMPRESS}
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS all
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

!define PROGRAM "$INSTDIR\${PROGRAM_FOLDER}"
!define UNINSTALLER "uninstall-showctl.exe"
!define LAUNCHER_ARGUMENTS "-P -m consoles.launcher"
!define SHORTCUT "$SMPROGRAMS\showctl.lnk"
!define MANUAL_SHORTCUT "$SMPROGRAMS\showctl manual.lnk"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\showctl"
!define LOG_TYPE "showctl.log"
!define MIN_WINDOWS_BUILD 17763
!define STILL_RUNNING 3

Name "showctl"
Caption "Install showctl ${VERSION}"
UninstallCaption "Uninstall showctl"
BrandingText "showctl ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\showctl"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "showctl"
VIAddVersionKey FileDescription "showctl installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See Licences.txt, which it installs"

!define MUI_ICON "${WORK}/${PROGRAM_FOLDER}/showctl.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight

!define MUI_WELCOMEPAGE_TITLE "Install showctl ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "showctl makes a quiz show, and runs it live.$\n$\n\
    It is installed for you alone, and needs no internet and no administrator.$\n$\n\
    If you have another version, this one replaces it. Your shows, question library and paired devices stay as they are."
!insertmacro MUI_PAGE_WELCOME

!define MUI_PAGE_HEADER_TEXT "Choose a folder"
!define MUI_PAGE_HEADER_SUBTEXT "The suggested one suits most people."
!define MUI_DIRECTORYPAGE_TEXT_TOP "The program goes in this folder. Your shows are saved separately, in Documents."
!define MUI_DIRECTORYPAGE_TEXT_DESTINATION "Folder"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY

!define MUI_PAGE_HEADER_TEXT "Installing"
!define MUI_PAGE_HEADER_SUBTEXT "This can take a few minutes."
!insertmacro MUI_PAGE_INSTFILES

!define MUI_FINISHPAGE_TITLE "showctl is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu.$\n$\n\
    When you first turn on phones, Windows asks whether Python may use the network. That is showctl, so allow it."
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open showctl"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenLauncher
!define MUI_FINISHPAGE_LINK "The licences of showctl and its libraries"
!define MUI_FINISHPAGE_LINK_LOCATION "${PROGRAM}\Licences.txt"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_PAGE_HEADER_TEXT "Uninstall showctl"
!define MUI_PAGE_HEADER_SUBTEXT "Only the program is removed."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Your shows, past runs, question library and paired devices stay on this computer."
!define MUI_UNCONFIRMPAGE_TEXT_LOCATION "Folder:"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English

; On a page's way out, Abort stays on that page. Elsewhere it ends the installation.
!macro Refuse MESSAGE
    MessageBox MB_OK|MB_ICONEXCLAMATION "${MESSAGE}" /SD IDOK
    Abort
!macroend

; Windows lets nobody write to a program that is running. A show is never ended from here: it may be on air.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "showctl is running, and a show may be on air.$\n$\n\
                Close all its windows when you are ready, and then click Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilShowctlIsClosed FOLDER
    !insertmacro WaitUntilClosed "${FOLDER}\${PROGRAM_FOLDER}\python.exe"
    !insertmacro WaitUntilClosed "${FOLDER}\${PROGRAM_FOLDER}\pythonw.exe"
!macroend

!macro ChangePath ACTION
    ExecWait '"${PROGRAM}\pythonw.exe" "${PROGRAM}\command_path.py" ${ACTION}'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} ${MIN_WINDOWS_BUILD}
        !insertmacro Refuse "showctl needs Windows 11, or Windows 10 version 1809 or later."
    ${EndIf}
FunctionEnd

Function CheckFolder
    StrLen $0 $INSTDIR
    ${If} $0 > ${MAX_FOLDER_CHARACTERS}
        !insertmacro Refuse "That folder's path is too long. Choose one of at most ${MAX_FOLDER_CHARACTERS} characters."
    ${EndIf}
    ${WordReplace} $INSTDIR ";" "" "+" $0
    ${If} $0 != $INSTDIR
        !insertmacro Refuse "Windows cannot find commands in a folder with a semicolon in its path. Choose another."
    ${EndIf}
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Refuse "You may not write to that folder. Choose one of your own, such as the suggested one."
    ${EndIf}
    Delete $0
FunctionEnd

; Only the version in folder $R0 knows which files are its own.
Function RemoveInstalledVersion
    ${If} $R0 == ""
    ${OrIfNot} ${FileExists} "$R0\${UNINSTALLER}"
        Return
    ${EndIf}
    !insertmacro WaitUntilShowctlIsClosed $R0
    DetailPrint "Removing the version that was installed"
    ClearErrors
    ExecWait '"$R0\${UNINSTALLER}" /S _?=$R0' $0
    ${If} ${Errors}
    ${OrIf} $0 != 0
        !insertmacro Refuse "The version in $R0 could not be removed. Restart the computer, and try again."
    ${EndIf}
    Delete "$R0\${UNINSTALLER}"
    RMDir $R0
FunctionEnd

; With the id that showctl's windows have, the taskbar shows them under this shortcut, and can pin it.
Function IdentifyShortcut
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
    ${IPersistFile::Load} $0 '("${SHORTCUT}", 2)' ; STGM_READWRITE
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}", .r1)'
    ${If} $1 P<> 0
        System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID}) p.r2'
        System::Call '*(&i2 ${VT_LPWSTR}, &i6 0, w "${APPLICATION_ID}", p 0) p.r3'
        ${IPropertyStore::SetValue} $1 '(r2, r3)'
        ${IPropertyStore::Commit} $1 ""
        ${IPersistFile::Save} $0 '("${SHORTCUT}", 1)'
        ${IUnknown::Release} $1 ""
    ${EndIf}
    ${IUnknown::Release} $0 ""
FunctionEnd

Function OpenLauncher
    ExecShell open "${SHORTCUT}"
FunctionEnd

Section
    ; A silent installation has shown no page.
    Call CheckFolder
    ReadRegStr $R0 HKCU "${APP_KEY}" InstallLocation
    Call RemoveInstalledVersion
    StrCpy $R0 $INSTDIR
    Call RemoveInstalledVersion

    ; These come first, so that an installation that is cut short can be uninstalled.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${APP_KEY}" DisplayName "showctl"
    WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" DisplayIcon "${PROGRAM}\showctl.ico"
    WriteRegStr HKCU "${APP_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${INSTALLED_KILOBYTES}
    WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1

    DetailPrint "Copying the program"
    SetDetailsPrint none
    SetOutPath "${PROGRAM}"
    File /r "${WORK}/${PROGRAM_FOLDER}/*"

    ; The shortcut starts in this folder.
    SetOutPath $PROFILE
    CreateShortcut "${SHORTCUT}" "${PROGRAM}\pythonw.exe" "${LAUNCHER_ARGUMENTS}" "${PROGRAM}\showctl.ico" 0 \
        SW_SHOWNORMAL "" "Make a quiz show, and run it live"
    Call IdentifyShortcut
    CreateShortcut "${MANUAL_SHORTCUT}" "${PROGRAM}\Manual\README.html"

    WriteRegStr HKCU "Software\Classes\.showlog" "" "${LOG_TYPE}"
    WriteRegStr HKCU "Software\Classes\${LOG_TYPE}" "" "showctl past run"
    WriteRegStr HKCU "Software\Classes\${LOG_TYPE}\DefaultIcon" "" "${PROGRAM}\showctl.ico"
    WriteRegStr HKCU "Software\Classes\${LOG_TYPE}\shell\open" FriendlyAppName "showctl"
    WriteRegStr HKCU "Software\Classes\${LOG_TYPE}\shell\open\command" "" '"${PROGRAM}\pythonw.exe" ${LAUNCHER_ARGUMENTS} "%1"'
    !insertmacro AnnounceFileTypes
    !insertmacro ChangePath add
SectionEnd

Section Uninstall
    !insertmacro WaitUntilShowctlIsClosed $INSTDIR
    SetDetailsPrint none
    !insertmacro ChangePath remove
    Delete "${SHORTCUT}"
    Delete "${MANUAL_SHORTCUT}"
    DeleteRegKey HKCU "Software\Classes\${LOG_TYPE}"
    ReadRegStr $0 HKCU "Software\Classes\.showlog" ""
    ${If} $0 == "${LOG_TYPE}"
        DeleteRegKey HKCU "Software\Classes\.showlog"
    ${EndIf}
    !insertmacro AnnounceFileTypes

    !include "${WORK}/remove.nsh"
    DeleteRegKey HKCU "${APP_KEY}"
    Delete "$INSTDIR\${UNINSTALLER}"
    SetOutPath $TEMP
    RMDir $INSTDIR
SectionEnd
