from django.urls import include, path

from book.views import keeping, reading

_pages = [
    path("", reading.front, name="book"),
    path("nights.csv", reading.spreadsheet, name="book-csv"),
    path("nights/<game:handle>/", reading.night_page, name="book-night"),
    path("people/<game:handle>/", reading.person_page, name="book-person"),
]
urlpatterns = [
    path("book/", include(_pages)),
    path("book/shared/<game:token>/", include(_pages)),
    path("book/share/", keeping.share, name="book-share"),
    path("book/stop-sharing/", keeping.stop_sharing, name="book-stop-sharing"),
    path("book/nights/<game:handle>/caption/", keeping.caption),
    path("book/nights/<game:handle>/delete/", keeping.delete_night),
    path("book/people/<game:handle>/rename/", keeping.rename),
    path("book/people/<game:handle>/merge/", keeping.merge),
    path("book/people/<game:handle>/split/", keeping.split),
]
