from django.urls import path

from houses import views

urlpatterns = [
    path("house-rules/", views.page, name="house-rules"),
    path("house-rules/change/", views.change, name="change-house-rules"),
    path("house-rules/keep/", views.keep, name="keep-house-rules"),
    path("house-rules/forget/", views.forget, name="forget-house-rules"),
]
